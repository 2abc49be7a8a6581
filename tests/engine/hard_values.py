"""Values that expose a compiler's liberties, and the means to run many functions of them on each path."""

import warnings
import zlib

import ml_dtypes
import numpy as np
import paddle
import pytest

from paddle_jax import engine

DTYPES = {name: np.dtype(name) for name in ("float16", "float32", "float64")}
DTYPES["bfloat16"] = np.dtype(ml_dtypes.bfloat16)
# From 4,096 elements on, XLA hands reductions to a library. The odd width leaves a tail after the vectors.
SHAPE = (64, 67)


def hard(dtype="float32", seed=0, shape=SHAPE, subnormal=False):
    """Rows of ordinary numbers, of multiples of 41 and of ties, and rows strewn with the edges of the format."""
    rng, limits = np.random.RandomState(zlib.crc32(f"{dtype}{seed}".encode())), ml_dtypes.finfo(DTYPES[dtype])
    largest, tiny = float(limits.max), float(limits.tiny)
    finite = [
        0.0,
        -0.0,
        1.0,
        -1.0,
        0.5,
        2.0,
        41.0,
        largest,
        -largest,
        largest / 3,
        largest**0.5 * 2,
        100.0,
        -100.0,
    ]
    finite += [tiny / 4, -tiny / 8] * subnormal
    values = rng.standard_normal((max(shape[0], 8), *shape[1:]))
    values[1::8] = rng.randint(-200, 200, values[1::8].shape) * 41
    values[2::8] = rng.randint(-6, 7, values[2::8].shape) / 2
    for row, edges in enumerate([finite, [np.inf, 0.0], [-np.inf, np.inf, -0.0], [*finite, np.nan, np.inf]], 3):
        part = values[row::8]
        part[...] = np.where(rng.rand(*part.shape) < 0.3, rng.choice(edges, part.shape), part)
    values[7::8].reshape(len(values[7::8]), -1)[:, seed : seed + 1] = -np.nan
    with np.errstate(over="ignore"):
        return values[: shape[0]].astype(DTYPES[dtype])


def tensor(array):
    return paddle.to_tensor(array.view("uint16") if array.dtype == DTYPES["bfloat16"] else array)


def array(result):
    return result.numpy().view(DTYPES["bfloat16"]) if result.dtype == paddle.bfloat16 else result.numpy()


def run(path, cases, inputs):
    """The arrays that each of `cases` gives for `inputs`. All of them share one graph, and so one compile."""

    def everything(*tensors):
        results = [case(*tensors) for case in cases.values()]
        return [list(each) if isinstance(each, tuple | list) else [each] for each in results]

    tensors = list(map(tensor, inputs))
    with engine.using_mode("compiled" if path == "to_static" else path), warnings.catch_warnings():
        warnings.simplefilter("error", paddle.jit.EagerFallbackWarning)
        if path == "to_static":  # Python's numbers become constants, for XLA to fold
            everything = paddle.jit.to_static(everything, full_graph=True)
            everything(*tensors)
        compiled_runs = engine.stats().compiled_runs
        results = {name: list(map(array, each)) for name, each in zip(cases, everything(*tensors))}
        assert path in ("host", "immediate") or engine.stats().compiled_runs > compiled_runs
    return results


def wrong(got, want, ulps=0, signed_zeros=True):
    """Where two arrays differ in their bits, or by more than `ulps` units of the last place. NaNs are equal."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    if got.dtype not in DTYPES.values():
        return (
            got != want
            if got.dtype.kind != "c"
            else wrong(got.real, want.real, ulps) | wrong(got.imag, want.imag, ulps)
        )
    epsilon = float(ml_dtypes.finfo(got.dtype).eps)
    with np.errstate(all="ignore"):
        got, want = got.astype("float64"), want.astype("float64")
        same = (got == want) | (np.isnan(got) & np.isnan(want))
        if ulps:
            return ~(same | (np.isfinite(want) & (np.abs(got - want) <= ulps * epsilon * (1 + np.abs(want)))))
        return ~same | (signed_zeros & (want == 0) & (np.signbit(got) != np.signbit(want)))


def is_subnormal(values):
    if values.dtype not in DTYPES.values() or values.dtype == "float16":
        return np.zeros(values.shape, bool)
    with np.errstate(invalid="ignore"):
        return (values != 0) & (np.abs(values) < ml_dtypes.finfo(values.dtype).tiny)


def report(name, mask, got, want, inputs=()):
    """A line about the first wrong element, in a list that is empty if there is none."""
    if not mask.any():
        return []
    at = tuple(map(int, np.argwhere(mask)[0]))
    given = [float(each[at]) for each in inputs if each.shape == mask.shape]
    return [f"{name}: {mask.sum()} wrong; at {at}, {got[at]!r} for {want[at]!r}, from {given}"]


def check(lines):
    if lines:
        pytest.fail("\n".join(lines), pytrace=False)
