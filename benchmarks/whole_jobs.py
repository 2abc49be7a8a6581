"""Times the jobs of `jobs.py` as whole processes, from start to exit, here, under real Paddle and in PyTorch.

    python benchmarks/whole_jobs.py --paddle PYTHON [--torch PYTHON] [--only NAME ...] [--scale X] [--write-docs]

Run it on an idle machine. `--write-docs` rewrites the table in docs/speed.md.
"""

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
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
JOBS = {
    "decode": "A language model generates text",
    "finetune": "An encoder trains on padded batches of many lengths",
    "convnet": "An image classifier trains on a folder of files",
    "ocr": "A predictor reads pages of many sizes",
    "detect": "A detector trains on many sizes and numbers of boxes",
    "rl": "An agent acts, and learns from a replay buffer",
    "recommend": "A recommender trains large sparse tables",
    "science": "A network fits a differential equation",
}
WITH_FILES = ("convnet", "ocr")
# The whole program of a timed process.
PROGRAM = """
import json, pathlib, resource, sys
module, name, scale, folder = sys.argv[1:]
results = getattr(__import__(module), name, lambda *_: None)(float(scale), pathlib.Path(folder)) or {}
peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
results = {key: [tolerance, list(map(float, values))] for key, (tolerance, values) in results.items()}
pathlib.Path(folder, "outcome").write_text(json.dumps([peak / 1024, results]))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    results: dict

    def agrees_with(self, truth):
        for key, (tolerance, wanted) in truth.results.items():
            got, allowed = self.results[key][1], tolerance * max(map(abs, wanted), default=0)
            if len(got) != len(wanted) or not all(abs(a - b) <= allowed for a, b in zip(got, wanted)):
                return False
        return True


def runs(python, name, scale, settings, module="jobs"):
    """A run for each of `settings`. They share the job's files, made beforehand, and a cache that starts empty."""
    with tempfile.TemporaryDirectory() as folder:

        def run(function, cache, variables):
            variables = os.environ | variables | {"PADDLE_JAX_CACHE_DIR": f"{folder}/{cache}"}
            command, start = [python, "-c", PROGRAM, module, function, str(scale), folder], time.perf_counter()
            done = subprocess.run(command, cwd=HERE, env=variables, capture_output=True, text=True)
            seconds = time.perf_counter() - start
            if done.returncode:
                print(f"{function} failed under {python}: {done.stderr[-500:]}", file=sys.stderr)
                return None
            return Run(seconds, *json.loads(Path(folder, "outcome").read_text()))

        if name in WITH_FILES:
            run(f"prepare_{name}", "unused", {})
        return [run(name, "cache", each) for each in settings]


def compare(options, name):
    """Paddle's seconds; our speed over Paddle's in a first and in a second run; our memory over Paddle's; and
    PyTorch's speed over Paddle's, if it is given."""
    cores = {"OMP_NUM_THREADS": str(os.cpu_count())}
    ours = runs(sys.executable, name, options.scale, [{}, {}])
    truth, onednn = runs(options.paddle, name, options.scale, [cores, cores | {"FLAGS_use_onednn": "1"}])
    if not all([truth, *ours]) or not all(each.agrees_with(truth) for each in ours):
        sys.exit(f"{name} does not give Paddle's results")
    best = onednn if onednn and onednn.agrees_with(truth) and onednn.seconds < truth.seconds else truth
    memory = max(each.megabytes for each in ours) / best.megabytes
    twins = runs(options.torch, name, options.scale, [cores], "torch_jobs") if options.torch else []
    if not all(each and each.agrees_with(truth) for each in twins):
        sys.exit(f"{name} in PyTorch does not give Paddle's results")
    first, second, *torch = (best.seconds / each.seconds for each in ours + twins)
    return best.seconds, first, second, memory, *torch


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paddle", required=True, help="an interpreter with real Paddle")
    parser.add_argument("--torch", help="an interpreter with torch and torchvision")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of steps")
    parser.add_argument("--write-docs", action="store_true")
    options = parser.parse_args()
    titles = ["Job", "What it does", "Paddle, s", "First run", "Second run", "Memory"] + ["PyTorch"] * bool(
        options.torch
    )
    lines, rows = [f"| {' | '.join(titles)} |", "|---" * len(titles) + "|"], []
    print(*lines, sep="\n")
    for name in options.only:
        seconds, *ratios = compare(options, name)
        rows.append(ratios)
        lines.append(f"| {name} | {JOBS[name]} | {seconds:.1f} |" + "".join(f" {each:.2f}x |" for each in ratios))
        print(lines[-1], flush=True)
    lines.append("| Geometric mean | | |" + "".join(f" {statistics.geometric_mean(c):.2f}x |" for c in zip(*rows)))
    print(lines[-1])
    if options.write_docs:
        page, between = HERE.parent / "docs/speed.md", r"(?s)(?<=<!-- whole_jobs.py -->\n).*?(?=\n<!-- end -->)"
        page.write_text(re.sub(between, "\n".join(lines), page.read_text(), count=1))


if __name__ == "__main__":
    main()
