"""Everything that needs a GPU: ops against Paddle, the kernels, and training against PyTorch and JAX.

    python benchmarks/gpu.py [--only ops kernels training] [--write-docs]

It needs the `cuda` and `test` extras, PyTorch with CUDA, and an otherwise idle card of 80 GB.
`--write-docs` rewrites the figures in docs/gpu.md. The exit status is 1 if any result is wrong.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

from training import COMPARED_LOSSES, HERE, ask

LIBRARIES = {"paddle": "paddle_jax", "torch": "PyTorch", "jax": "jax.jit"}
# The workloads of a group warm up side by side, and are then timed one at a time.
GROUPS = [("resnet50", "bert", "lstm"), ("decoder", "varlen")]
BFLOAT16_TOLERANCE = 5e-2
SHARED = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "PADDLE_JAX_CACHE_MB": "0", "OMP_NUM_THREADS": "2"}


def table(titles, rows):
    return "\n".join(f"| {' | '.join(line)} |" for line in [titles, ["---"] * len(titles), *rows])


def run(*arguments, **env):
    command, env = [sys.executable, *arguments], os.environ | SHARED | env
    done = subprocess.run(command, cwd=HERE.parent, env=env, stdout=subprocess.PIPE, text=True)
    print(done.stdout, file=sys.stderr, flush=True)
    return done.stdout, done.returncode == 0


def ops():
    """The recorded results are in full precision."""
    workers = str(min(os.cpu_count(), 14))
    pytest = ("-m", "pytest", "-q", "--tb=line", "-n", workers)
    output, passed = run(*pytest, "--parity", FLAGS_cudnn_allow_tf32="0")
    passed &= run(*pytest, "tests/device/on_a_gpu.py")[1]
    return f"Tests of ops against Paddle's results: {output.splitlines()[-1].partition(' in ')[0]}.", passed


def kernels():
    output, passed = run("benchmarks/kernels.py")
    rows = []
    for name, time, rest in re.findall(r"^(.+): (\d+) us, (.*)$", output, re.MULTILINE):
        ratios = {rival: ratio for ratio, rival in re.findall(r"([\d.]+x) (\w+)", rest)}
        rows.append([name, time, *(ratios.get(each, "-") for each in ("fallback", "reduce_window", "torch"))])
    return table(
        ["Kernel, float32", "µs", "Over the fallback", "Over `reduce_window`", "Over PyTorch"], rows
    ), passed


def start(library, name, shapes):
    settings = {"library": library, "name": name, "shapes": shapes, "seconds": 2, "scale": 1, "options": {}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = subprocess.Popen([sys.executable, "-m", "workloads"], cwd=HERE, env=os.environ | SHARED, **pipes)
    print(json.dumps({"task": "measure", "waits": True, **settings}), file=process.stdin, flush=True)
    return process


def training():
    rows, passed = [], True
    facts = ask(sys.executable, SHARED, task="describe", names=sum(GROUPS, ()), scale=1)
    for group in GROUPS:
        # One `jax.jit` for each shape is not how anybody would train on changing ones.
        pairs = [
            (name, library) for name in group for library in LIBRARIES if (name, library) != ("varlen", "jax")
        ]
        processes = {(name, library): start(library, name, facts["shapes"][name]) for name, library in pairs}
        warm = {pair: each for pair, each in processes.items() if each.stdout.readline()}
        found = {pair: json.loads(each.communicate("\n")[0] or "null") for pair, each in warm.items()}
        print(found, file=sys.stderr, flush=True)
        for name in group:
            row = [found.get((name, library)) for library in LIBRARIES]
            losses = zip(*(each["losses"][:COMPARED_LOSSES] for each in row if each))
            passed &= all(math.isclose(min(each), max(each), rel_tol=BFLOAT16_TOLERANCE) for each in losses)
            cells = [f"{each[key]:.1f}" if each else "-" for key in ("step_ms", "cold_s") for each in row]
            rows.append([name, *cells])
        passed &= all(found.get(pair) for pair in pairs)
    steps, colds = (f"{what}: paddle_jax" for what in ("A step, ms", "The first ten, s"))
    titles = ["Workload", steps, "PyTorch", "jax.jit", colds, "PyTorch", "jax.jit"]
    return f"On one {facts['device']}.\n\n{table(titles, rows)}", passed


def main():
    parts = {each.__name__: each for each in (ops, kernels, training)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--write-docs", action="store_true")
    options = parser.parse_args()
    if run("-c", "import jax; print(jax.default_backend())")[0].strip() != "gpu":
        parser.error("JAX sees no GPU")
    page, all_passed = Path(HERE.parent, "docs/gpu.md"), True
    for name in options.only:
        text, passed = parts[name]()
        all_passed &= passed
        print(text + "\nFAILED" * (not passed), flush=True)
        if options.write_docs:
            before, marker, rest = page.read_text().partition(f"<!-- {name} -->\n")
            page.write_text(f"{before}{marker}{text}\n{rest[rest.index('<!-- end -->') :]}")
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
