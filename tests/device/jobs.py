"""Runs whole jobs with a virtual CPU device in the part of a GPU, and counts the programs that each compiles.

    python -m tests.device.jobs [--jobs FILE] [--scale X] [--reference PYTHON] [NAME ...]

The results must be those that the reference gives on a CPU. The exit status is 1 if they are not, or if a job
compiles too many programs.
"""

import argparse
import collections
import contextlib
import gc
import json
import math
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).parents[2]
NAMES = ["decode", "finetune", "convnet", "ocr", "detect", "rl", "recommend", "science"]
MOST_PROGRAMS = 40
_VIEWS = ("broadcast_in_dim", "reshape", "squeeze", "slice", "transpose", "size", "stop_gradient")


def _arithmetic(graph):
    """Multiplications in products, and the elements that any other primitive gives. Padding does not count."""
    from paddle_jax._core.ir import cost, plan

    total = 0
    for instruction, _, _ in plan.make_plan(graph, for_host=True).routine.steps:
        if instruction.primitive.name in cost._PRODUCTS:
            total += cost._multiplications(instruction)
        elif instruction.primitive.name not in _VIEWS:
            total += sum(math.prod(each.shape) for each in instruction.results)
    return total


@contextlib.contextmanager
def counting():
    """Counts every compile of XLA's, and the arithmetic on the device and on the host."""
    import functools

    import jax
    import numpy as np

    from paddle_jax._core import place
    from paddle_jax._core.backends import numpy as on_numpy
    from paddle_jax._core.dispatch.op import Op
    from paddle_jax._core.runtime import policy, scheduler

    counts, arithmetic = collections.Counter(), functools.lru_cache(256)(_arithmetic)
    cold, job_for, first_call = on_numpy.Numpy.cold, scheduler.job_for, Op.__init__

    def on_event(name, *_, **__):
        counts["programs"] += name.endswith("backend_compile_duration")

    def counted_job(graph):
        counts["device" if not place.traits().on_host else "host"] += arithmetic(graph)
        return job_for(graph)

    def counted_cold(backend, graph, is_new):
        run, work = cold(backend, graph, is_new), 0 if place.traits().on_host else arithmetic(graph)
        return lambda leaves: (counts.update(host=work, device=-work), run(leaves))[1]

    def count_host_form(op):
        def counted(*arguments, form=op.host):
            result = form(*arguments)
            if isinstance(result, np.ndarray):
                is_product = op.name in ("matmul", "linear", "mm", "bmm")
                counts["host"] += result.size * (arguments[0].shape[-1] if is_product else 1)
            return result

        op.host, op.shortcut = op.host and counted, op._first_call

    for each in gc.get_objects():
        if type(each) is Op:
            count_host_form(each)
    jax.monitoring.register_event_duration_secs_listener(on_event)
    with (
        mock.patch.object(scheduler, "job_for", counted_job),
        mock.patch.object(on_numpy.Numpy, "cold", counted_cold),
        mock.patch.object(Op, "__init__", lambda op, *a, **k: (first_call(op, *a, **k), count_host_form(op))[1]),
    ):
        yield counts
        policy.compiler.wait()


def run_here(function, options):
    """Only the standard library is imported before the job, for the reference may be real Paddle."""
    sys.path.insert(0, os.path.dirname(options.jobs))
    job, counts = runpy.run_path(options.jobs).get(function, lambda *_: None), {}
    with contextlib.ExitStack() as stack:
        if options.on_device:
            from paddle_jax._core.backends.sharing import LIGHT_SECONDS
            from tests.stand_ins import on_gpus

            stack.enter_context(on_gpus(LIGHT_SECONDS))
            counts = stack.enter_context(counting())
        results = job(options.scale, Path(options.folder)) or {}
        results = {key: (tolerance, list(map(float, values))) for key, (tolerance, values) in results.items()}
    print("\n" + json.dumps([results, counts]))


def _run(python, function, options, folder, *more):
    flags = os.environ.get("XLA_FLAGS", "") + " --xla_force_host_platform_device_count=3"
    variables = os.environ | {"XLA_FLAGS": flags, "JAX_PLATFORMS": "cpu", "PADDLE_JAX_CACHE_MB": "0"}
    given = ["--jobs", options.jobs, "--scale", str(options.scale), "--folder", folder, function, *more]
    command = [python, "-m", "tests.device.jobs", *given]
    done = subprocess.run(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def _differing(results, truth):
    for key, (tolerance, wanted) in truth.items():
        got, allowed = results[key][1], tolerance * max(map(abs, wanted), default=0)
        if len(got) != len(wanted) or not all(abs(a - b) <= allowed for a, b in zip(got, wanted)):
            yield key


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--jobs", default=str(ROOT / "benchmarks/jobs.py"), type=os.path.abspath)
    parser.add_argument("--scale", default=0.1, type=float, help="multiplies the number of steps")
    parser.add_argument(
        "--reference", default=sys.executable, help="an interpreter with real Paddle, or with ours"
    )
    parser.add_argument("--folder", help=argparse.SUPPRESS)
    parser.add_argument("--on-device", action="store_true", help=argparse.SUPPRESS)
    options, failed = parser.parse_args(), False
    if options.folder:
        return run_here(options.names[0], options)
    print("| Job | Programs | Arithmetic on the device | Results |\n|---|---|---|---|")
    for name in options.names:
        outcomes = []
        for python, more in ((options.reference, []), (sys.executable, ["--on-device"])):
            with tempfile.TemporaryDirectory() as folder:
                if f"prepare_{name}" in Path(options.jobs).read_text():
                    _run(python, f"prepare_{name}", options, folder)
                outcomes.append(_run(python, name, options, folder, *more))
        (truth, _), (results, counts) = outcomes
        counts, wrong = collections.Counter(counts), ", ".join(_differing(results, truth))
        share = counts["device"] / (counts["device"] + counts["host"] or 1)  # ONNX Runtime is not counted
        print(
            f"| {name} | {counts['programs']} | {share:.1%} | {f'WRONG: {wrong}' if wrong else 'right'} |",
            flush=True,
        )
        failed |= bool(wrong) or counts["programs"] > MOST_PROGRAMS
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
