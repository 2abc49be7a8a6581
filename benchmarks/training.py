"""Runs the workloads under paddle_jax, real Paddle, PyTorch and hand-written JAX, and checks that losses agree.

    python benchmarks/training.py --paddle PYTHON --torch PYTHON [--only NAME ...] [--write-docs]

Each PYTHON is an interpreter with that library; leave one out to skip it. Each uses a GPU if it finds one.
Run it on an idle machine. `--write-docs` rewrites the table in docs/speed.md and the chart docs/speed.svg.
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from workloads import data

HERE = Path(__file__).parent
OURS, STATIC, PADDLE, TORCH, JAX = "paddle_jax", "to_static", "Paddle", "PyTorch", "jax.jit"
# Later losses of nets with batch norm amplify rounding, and differ even between one library's own settings.
COMPARED_LOSSES, TOLERANCE = 2, 5e-3


def ask(python, env, **settings):
    command = [python, "-m", "workloads"]
    env = os.environ | {"OMP_NUM_THREADS": str(os.cpu_count())} | env
    done = subprocess.run(command, cwd=HERE, env=env, input=json.dumps(settings), capture_output=True, text=True)
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else {"error": done.stderr[-2000:]}


def measure(options, name, shapes):
    def run(python, library, env=None, seconds=options.seconds, **chosen):
        given = {"library": library, "name": name, "shapes": shapes, "seconds": seconds, "scale": options.scale}
        return ask(python, env or {}, task="measure", options=chosen, **given)

    is_steady, found = name in data.STEADY, {}
    with tempfile.TemporaryDirectory() as cache:
        env = {"PADDLE_JAX_CACHE_DIR": cache}
        found[OURS] = run(sys.executable, "paddle", env)
        found[OURS]["warm_s"] = run(sys.executable, "paddle", env, seconds=0).get("cold_s")
        if is_steady and options.scale == 1:
            found[STATIC] = run(sys.executable, "paddle", env, to_static=True)
    if options.paddle:
        runs = [run(options.paddle, "paddle"), run(options.paddle, "paddle", {"FLAGS_use_onednn": "1"})]
        runs += [run(options.paddle, "paddle", to_static=True)] if is_steady else []
        found[PADDLE] = min(runs, key=lambda each: each.get("step_ms", math.inf))
    if options.torch and is_steady:
        found[TORCH] = run(options.torch, "torch")
    if is_steady and options.scale == 1:
        found[JAX] = run(sys.executable, "jax")
    for library, figures in found.items():
        if "error" in figures:
            sys.exit(f"{name} failed under {library}:\n{figures['error']}")
        losses, ours = (each["losses"][:COMPARED_LOSSES] for each in (figures, found[OURS]))
        if not all(math.isclose(a, b, rel_tol=TOLERANCE) for a, b in zip(losses, ours)):
            sys.exit(f"{name}: {library} gives the losses {losses}, and paddle_jax {ours}.")
    return found


def speed_up(row, library=OURS, over=PADDLE):
    return row[over]["step_ms"] / row[library]["step_ms"] if library in row and over in row else None


def mean_speed_up(rows, names, library=OURS, over=PADDLE):
    ratios = [ratio for name in names if name in rows and (ratio := speed_up(rows[name], library, over))]
    return f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-"


def tables(rows, facts):
    def shown(row, library, key, form=".1f"):
        return format(row[library][key], form) if library in row else "-"

    def table(titles, cells):
        lines = [titles, ["---"] * len(titles), *([name, *cells(name, row)] for name, row in rows.items())]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def steps(name, row):
        ratio, work = speed_up(row), facts["operations"].get(name)
        share = f"{1e3 * work / row[OURS]['step_ms'] / facts['rate']:.0%}" if work else "-"
        times = [shown(row, library, "step_ms") for library in (OURS, STATIC, PADDLE, TORCH, JAX)]
        return [*times, f"{ratio:.2f}x" if ratio else "-", share]

    def starts(name, row):
        colds = [shown(row, OURS, "cold_s"), shown(row, OURS, "warm_s"), shown(row, PADDLE, "cold_s")]
        return colds + [shown(row, library, "peak_mb", ".0f") for library in (OURS, PADDLE, TORCH)]

    first = next(iter(rows.values()))
    return "\n\n".join([
        f"On {os.cpu_count()} cores ({facts['device']}), where matrix products reach "
        f"{facts['rate'] / 1e9:.0f} GFLOP/s. A step, in ms:",
        table(["Workload", OURS, STATIC, PADDLE, TORCH, JAX, "Over Paddle", "Share of that rate"], steps),
        f"Geometric means over Paddle: {mean_speed_up(rows, data.STEADY)} eager and "
        f"{mean_speed_up(rows, data.STEADY, STATIC)} under `to_static` on steady shapes, and "
        f"{mean_speed_up(rows, data.CHANGING)} on changing ones.\n"
        f"Over PyTorch, on the six classifiers: {mean_speed_up(rows, data.CLASSIFIERS, over=TORCH)}. "
        f"Over hand-written `jax.jit`: {mean_speed_up(rows, data.STEADY, over=JAX)}.",
        table(["Workload", "Ten steps, s", "On a second run", PADDLE, "Peak memory, MB", PADDLE, TORCH], starts),
        f"Importing takes {shown(first, OURS, 'import_s')} s, "
        f"and real Paddle {shown(first, PADDLE, 'import_s')} s.",
    ])  # fmt: skip


def draw(rows, path):
    import matplotlib.pyplot as plt

    names = [name for name in rows if name in data.STEADY]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "speed"})
    figure, axes = plt.subplots(figsize=(9, 3.2), layout="constrained")
    for shift, (library, color) in enumerate({OURS: "#2457c5", TORCH: "#e8863a", JAX: "#b5bac4"}.items()):
        heights = [speed_up(rows[name], library) or 0 for name in names]
        bars = axes.bar(
            [i + 0.28 * (shift - 1) for i in range(len(names))], heights, 0.26, color=color, label=library
        )
        axes.bar_label(bars, fmt="%.1f", fontsize=8)
    axes.axhline(1, color="black", linewidth=0.8, label="Paddle 3.3.1")
    axes.set(xticks=range(len(names)), xticklabels=names, ylabel="Times faster than Paddle")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=4, loc="upper left")
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paddle", type=os.path.abspath, help="an interpreter with paddlepaddle 3.3.1")
    parser.add_argument("--torch", type=os.path.abspath, help="an interpreter with torch 2.13")
    parser.add_argument(
        "--only", nargs="+", choices=data.STEADY + data.CHANGING, default=data.STEADY + data.CHANGING
    )
    parser.add_argument("--seconds", type=float, default=2.0, help="timed seconds in each run")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the batch")
    parser.add_argument("--write-docs", action="store_true")
    options = parser.parse_args()
    facts = ask(sys.executable, {}, task="describe", names=options.only, scale=options.scale)
    if "error" in facts:
        sys.exit(facts["error"])
    rows = {}
    for name in options.only:
        rows[name] = measure(options, name, facts["shapes"][name])
        print(
            name,
            *(f"{key} {each['step_ms']:.1f} ms" for key, each in rows[name].items()),
            sep=", ",
            file=sys.stderr,
        )
    print(text := tables(rows, facts))
    if options.write_docs:
        page = HERE.parent / "docs/speed.md"
        page.write_text(
            re.sub(r"(?s)(?<=<!-- training.py -->\n).*?(?=\n<!-- end -->)", lambda _: text, page.read_text())
        )
        draw(rows, page.with_suffix(".svg"))


if __name__ == "__main__":
    main()
