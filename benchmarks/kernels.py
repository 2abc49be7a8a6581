"""Check and time the pooling and stft kernels on a GPU.

    python benchmarks/kernels.py            parity with the fallbacks, then times; `--sweep` adds other block sizes
    python benchmarks/kernels.py --parity   parity only, for running under compute-sanitizer
    python benchmarks/kernels.py --smoke    every step on tiny shapes; without a GPU the kernels are interpreted

Each kernel is timed against the fallback that other cards get, against a plain `reduce_window` where that
can express the operation, and against PyTorch if it is installed with CUDA. The exit status is 1 if any result
differs from the fallback's.
"""

import argparse
import contextlib
import functools
import importlib.util
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # Leave memory for PyTorch.

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

import pallas_kernels as pk

TOLERANCE = {"float32": 5e-5, "float16": 4e-3, "bfloat16": 3e-2}
PEAK_TB_PER_S = {"H200": 4.8, "H100 PCIe": 2.0, "H100": 3.35, "A100-SXM4-80GB": 2.04, "A100": 1.55}
POOL_SWEEP = [(128, 4), (256, 8), (256, 4), (512, 8), (512, 4), (1024, 8), (2048, 8)]
STFT_SWEEP = [(2048, 4), (4096, 4), (4096, 8), (8192, 8)]


class Case(NamedTuple):
    name: str
    shape: tuple[int, ...]
    smoke_shape: tuple[int, ...] | None
    ours: Callable[[jax.Array], jax.Array]
    in_torch: Callable[[Any, Any], Any]
    in_xla: Callable[[jax.Array], jax.Array] | None = None
    sweep: list[tuple[int, int]] = POOL_SWEEP


def sliding(kind: str, shape: tuple[int, ...], smoke_shape: Any = None, channels_last: bool = False) -> Case:
    """Windows of 3 with stride 2 and padding 1. Averages count the padding, which favours the rivals."""
    rank = len(shape) - 2
    options = {"channels_last": channels_last} | ({"exclusive": False} if kind == "avg" else {})

    def per_dim(other: Any, spatial: Any) -> list[Any]:
        return [other, *[spatial] * rank, other] if channels_last else [other, other, *[spatial] * rank]

    def in_xla(x: jax.Array) -> jax.Array:
        windows = per_dim(1, 3), per_dim(1, 2), per_dim((0, 0), (1, 1))
        if kind == "max":
            return lax.reduce_window(x, -np.inf, lax.max, *windows)
        return lax.reduce_window(x, 0.0, lax.add, *windows) / 3**rank

    def in_torch(torch: Any, x: Any) -> Any:
        return getattr(torch.nn.functional, f"{kind}_pool{rank}d")(
            x.movedim(-1, 1) if channels_last else x, 3, 2, 1
        )

    ours = functools.partial(getattr(pk, f"{kind}_pool"), kernel=3, stride=2, padding=1, **options)
    return Case(f"{kind} {rank}-D" + " channels last" * channels_last, shape, smoke_shape, ours, in_torch, in_xla)


def adaptive(kind: str, size: int, shape: tuple[int, ...]) -> Case:
    def in_torch(torch: Any, x: Any) -> Any:
        return getattr(torch.nn.functional, f"adaptive_{kind}_pool2d")(x, size)

    ours = functools.partial(getattr(pk, f"adaptive_{kind}_pool"), output_size=size)
    return Case(f"adaptive {kind} to {size}", shape, None, ours, in_torch)


def stft(n_fft: int, hop: int, smoke_shape: Any = None) -> Case:
    window = np.hanning(n_fft).astype(np.float32)
    on_device = functools.cache(lambda torch, device: torch.tensor(window, device=device))

    def in_torch(torch: Any, x: Any) -> Any:
        return torch.stft(x.float(), n_fft, hop, window=on_device(torch, x.device), return_complex=True)

    ours = functools.partial(pk.stft, n_fft=n_fft, hop_length=hop, window=window)
    return Case(f"stft {n_fft}/{hop}", (64, 160_000), smoke_shape, ours, in_torch, sweep=STFT_SWEEP)


CASES = [
    sliding("max", (128, 64, 112, 112), (2, 2, 9, 8)),
    sliding("max", (128, 112, 112, 64), channels_last=True),
    sliding("max", (16, 64, 32, 56, 56)),
    sliding("max", (64, 127, 4001)),
    sliding("avg", (128, 64, 112, 112)),
    adaptive("avg", 7, (128, 256, 50, 50)),
    adaptive("max", 7, (128, 256, 50, 50)),
    adaptive("avg", 1, (128, 2048, 7, 7)),
    stft(400, 160, (1, 500)),
    stft(401, 160),
    stft(512, 128),
    stft(2048, 512),
]


@contextlib.contextmanager
def fallbacks() -> Iterator[None]:
    pk.set_enabled(False)
    try:
        yield
    finally:
        pk.set_enabled(True)


def program(function: Callable[[jax.Array], jax.Array], backward: bool) -> Callable[..., Any]:
    def run(x: jax.Array, cotangent: jax.Array) -> Any:
        if not backward:
            return (function(x),)
        y, pull_back = jax.vjp(function, x)
        return y, *pull_back(cotangent)

    return jax.jit(run)


def operands(case: Case, dtype: str) -> list[jax.Array]:
    """An input and a cotangent."""
    x = jax.ShapeDtypeStruct(case.shape, dtype)
    kinds = x, jax.eval_shape(case.ours, x)
    return [jax.random.normal(jax.random.key(seed), each.shape, each.dtype) for seed, each in enumerate(kinds)]


@jax.jit
def error(actual: Any, expected: Any) -> jax.Array:
    """The largest difference, relative to the largest value. It is NaN if a result holds NaN."""
    pairs = [(a.astype(jnp.promote_types(a.dtype, jnp.float32)), e) for a, e in zip(actual, expected)]
    return jnp.stack([jnp.abs(a - e).max() / jnp.abs(e).max() for a, e in pairs]).max()


def has_parity(case: Case, dtype: str) -> bool:
    arguments = operands(case, dtype)
    programs = [program(case.ours, backward) for backward in (False, True)]
    declined = {choice.reason for choice in pk.explain(programs[1], *arguments).values()} - {""}
    actual = [result for run in programs for result in run(*arguments)]
    with fallbacks():
        worst = float(error(actual, [result for run in programs for result in run(*arguments)]))
    good = worst <= TOLERANCE[dtype] and not declined
    print(f"{case.name:26} {dtype:9} error {worst:.1e}  {'ok' if good else 'FAILED'}", *declined, flush=True)
    return good


def microseconds(call: Callable[[], Any], wait: Callable[[Any], Any], repeats: int) -> float:
    """The best of three runs of queued calls, which hides the host's share if a call outlasts its dispatch."""
    wait(call())
    times = []
    for _ in range(3):
        start = time.perf_counter()
        for _ in range(repeats):
            result = call()
        wait(result)
        times.append(time.perf_counter() - start)
    return min(times) / repeats * 1e6


def torch_microseconds(case: Case, x: jax.Array, backward: bool, repeats: int) -> float | None:
    if importlib.util.find_spec("torch") is None:
        return None
    import torch

    if not torch.cuda.is_available():
        return None
    tensor = torch.tensor(np.asarray(x, np.float32), device="cuda", dtype=getattr(torch, x.dtype.name))
    cotangent = torch.randn_like(case.in_torch(torch, tensor))
    tensor.requires_grad_(backward)

    def call() -> Any:
        y = case.in_torch(torch, tensor)
        return torch.autograd.grad(y, tensor, cotangent) if backward else y

    return microseconds(call, lambda _: torch.cuda.synchronize(), repeats)


def time_case(case: Case, dtype: str, backward: bool, repeats: int, peak: float | None) -> bool:
    """Print the default's time against its rivals, and the sweep. Returns whether every setting had parity."""
    arguments = operands(case, dtype)
    ours = program(case.ours, backward)

    def timed(run: Callable[..., Any]) -> float:
        return microseconds(lambda: run(*arguments), jax.block_until_ready, repeats)

    with fallbacks():
        expected, fallback = ours(*arguments), timed(ours)
    xla = timed(program(case.in_xla, backward)) if case.in_xla else None
    rivals = {
        "fallback": fallback,
        "reduce_window": xla,
        "torch": torch_microseconds(case, arguments[0], backward, repeats),
    }
    default = timed(ours)
    rate = sum(a.nbytes for a in arguments) * (1 + backward) / default / 1e6  # Only bytes that must move.
    report = [f"{default:.0f} us", f"{rate:.2f} TB/s" + (f" ({rate / peak:.0%} of peak)" if peak else "")]
    report += [f"{rival / default:.2f}x {name}" for name, rival in rivals.items() if rival]
    print(f"{case.name}, {'forward + backward' if backward else 'forward'}:", ", ".join(report), flush=True)

    good = True
    for block, warps in case.sweep:
        with pk.tuned(block=block, warps=warps):
            try:
                same = float(error(ours(*arguments), expected)) <= TOLERANCE[dtype]
                outcome = f"{timed(ours):.0f} us" + " WRONG" * (not same)
                good &= same
            except jax.errors.JaxRuntimeError as failure:
                if "RESOURCE_EXHAUSTED" not in str(failure):
                    raise
                outcome = "does not fit this GPU"
        print(f"    block {block:5}, {warps} warps: {outcome}", flush=True)
    return good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--smoke", action="store_true", help="tiny shapes; the times mean nothing")
    parser.add_argument("--parity", action="store_true", help="stop after the parity checks")
    parser.add_argument("--only", default="", help="run the cases whose name contains this")
    parser.add_argument("--dtype", default="float32", choices=TOLERANCE, help="the dtype that is timed")
    parser.add_argument("--peak", type=float, help="the GPU's memory bandwidth in TB/s")
    parser.add_argument("--sweep", action="store_true", help="also time other block sizes and warps")
    options = parser.parse_args()

    device = jax.devices()[0]
    if device.platform != "gpu" and not options.smoke:
        parser.error("JAX sees no GPU; only --smoke runs without one")
    cases = [case for case in CASES if options.only in case.name]
    if options.smoke:
        cases = [c._replace(shape=c.smoke_shape, sweep=c.sweep[:1]) for c in cases if c.smoke_shape]
    elif not options.sweep:
        cases = [case._replace(sweep=[]) for case in cases]
    if not cases:
        parser.error(f"no case matches {options.only!r}")
    peak = options.peak or next((v for name, v in PEAK_TB_PER_S.items() if name in device.device_kind), None)
    print(f"{device.device_kind}, jax {jax.__version__}" + ", smoke run: the times mean nothing" * options.smoke)

    pk.set_enabled(True)
    with contextlib.nullcontext() if device.platform == "gpu" else pk.interpret():
        dtypes = [options.dtype] if options.smoke else list(TOLERANCE)
        passed = [has_parity(case, dtype) for case in cases for dtype in dtypes]
        if all(passed) and not options.parity:
            cases, repeats, directions = (cases[:1], 1, [True]) if options.smoke else (cases, 50, [False, True])
            passed += [time_case(c, options.dtype, back, repeats, peak) for c in cases for back in directions]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
