"""Times `paddle.save`, `paddle.load` and `paddle.async_save`, beside real Paddle if `--reference` is given.

Each figure comes from a process of its own, which has saved and loaded one tiny tensor before. Peak memory is
read from /proc, so this needs Linux.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TASKS = ("save", "load", "async_save")
SMALL_TENSORS, SMALL_ELEMENTS = 300, 1024


def memory_mb(field: str, table: str = "/proc/self/status") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(table).read_text())[0]) / 1024


def measure(task: str, file: str, tensors: int, elements: int, repeats: int) -> dict[str, float]:
    import numpy as np
    import paddle

    tiny = {"w": paddle.to_tensor([1.0])}
    start = time.perf_counter()
    paddle.save(tiny, f"{file}.tiny")
    first = time.perf_counter() - start
    paddle.load(f"{file}.tiny")
    values = np.random.default_rng(0).random(elements, np.float32)
    state = {f"layer{n}.weight": paddle.to_tensor(values + n) for n in range(tensors * (task != "load"))}
    walls, cpus, before = [], [], memory_mb("VmRSS")
    Path("/proc/self/clear_refs").write_text("5")  # resets this process's peak
    for _ in range(repeats):
        os.sync()  # so that no run pays for the writes of the one before
        wall, cpu = time.perf_counter(), time.process_time()
        result = paddle.load(file) if task == "load" else getattr(paddle, task)(state, file)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        paddle.clear_async_save_task_queue()
        del result
    kept = tensors * elements * 4 / 2**20 * (task == "load")
    extra = max(memory_mb("VmHWM") - before - kept, 0)
    return {"wall": statistics.median(walls), "cpu": statistics.median(cpus), "extra": extra, "first": first}


def run(python: str, *arguments: object) -> dict[str, float]:
    command = [python, os.path.abspath(__file__), "--measure", json.dumps(arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", metavar="PYTHON", help="an interpreter with real Paddle")
    parser.add_argument("--megabytes", type=int, default=1024, help="the size of the large checkpoint")
    parser.add_argument("--tensors", type=int, default=64, help="how many tensors it has")
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many runs is shown")
    parser.add_argument("--folder", help="where to write; by default the temporary folder")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        return print(json.dumps(measure(*json.loads(options.measure))))

    pythons = {"paddle_jax": sys.executable} | ({"Paddle": options.reference} if options.reference else {})
    cases = {
        f"{options.megabytes} MB": (options.tensors, (options.megabytes << 18) // options.tensors),
        f"{SMALL_TENSORS} small tensors": (SMALL_TENSORS, SMALL_ELEMENTS),
    }
    print(
        "| Checkpoint | Call | Library | Blocks for (s) | CPU (s) | Extra peak memory (MB) |\n" + "|---" * 6 + "|"
    )
    first_saves = []
    for case, size in cases.items():
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            for task in TASKS:
                for library, python in pythons.items():
                    found = run(python, task, os.path.join(folder, library), *size, options.repeats)
                    figures = f"{found['wall']:.3f} | {found['cpu']:.3f} | {found['extra']:.0f}"
                    print(f"| {case} | `{task}` | {library} | {figures} |", flush=True)
                    first_saves += [found["first"]] * (library == "paddle_jax")
    print(f"\nThe first save of a process takes {statistics.median(first_saves):.2f} s.")


if __name__ == "__main__":
    main()
