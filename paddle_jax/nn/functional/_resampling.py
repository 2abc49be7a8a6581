"""Resizing one axis. The taps, which say what each output reads, depend on the sizes alone."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from ..._core.dispatch.op import Array
from ._numerics import along, is_traced

# Up to this many entries, a dense matrix product is faster than gathers, and its gradient than scatters.
_DENSE_LIMIT = 1 << 19


class Taps(NamedTuple):
    """Both are `[output size, taps]`."""

    sources: np.ndarray
    weights: np.ndarray


def _cubic(distance: np.ndarray, a: float) -> np.ndarray:
    d = np.abs(distance)
    return np.where(
        d <= 1, ((a + 2) * d - (a + 3)) * d * d + 1, np.where(d < 2, a * (((d - 5) * d + 8) * d - 4), 0)
    )


def _tent(distance: np.ndarray) -> np.ndarray:
    return np.maximum(1 - np.abs(distance), 0)


def nearest_sources(size: int, wanted: int, step: float) -> np.ndarray:
    # In float32, as Paddle computes it: the rounding decides which pixel a boundary falls to.
    return np.minimum((np.arange(wanted, dtype=np.float32) * np.float32(step)).astype(np.int32), size - 1)


def interpolating_taps(size: int, wanted: int, step: float, half_pixel: bool, cubic: bool) -> Taps:
    """Linear or cubic interpolation; beyond the ends, the edge repeats."""
    positions = (np.arange(wanted) + 0.5) * step - 0.5 if half_pixel else np.arange(wanted) * step
    positions = positions[:, None] if cubic else np.clip(positions[:, None], 0, size - 1)
    sources = np.floor(positions).astype(np.int32) + (np.arange(-1, 3) if cubic else np.arange(2))
    weights = _cubic(positions - sources, -0.75) if cubic else _tent(positions - sources)
    return Taps(np.clip(sources, 0, size - 1), weights)


def _normalized(size: int, sources: np.ndarray, weights: np.ndarray) -> Taps:
    weights = weights * ((sources >= 0) & (sources < size))
    return Taps(np.clip(sources, 0, size - 1), weights / weights.sum(1, keepdims=True))


def antialiasing_taps(size: int, wanted: int, step: float, cubic: bool) -> Taps:
    """Pillow's filters, which widen by the factor by which the axis shrinks."""
    stretch = max(step, 1.0)
    reach = int(np.ceil(stretch * (2 if cubic else 1)))
    positions = (np.arange(wanted)[:, None] + 0.5) * step - 0.5
    sources = np.floor(positions).astype(np.int32) + np.arange(1 - reach, reach + 1)
    distance = (positions - sources) / stretch
    return _normalized(size, sources, _cubic(distance, -0.5) if cubic else _tent(distance))


def area_taps(size: int, wanted: int) -> Taps:
    """The windows of adaptive average pooling."""
    outputs = np.arange(wanted)[:, None]
    starts, ends = outputs * size // wanted, -(-(outputs + 1) * size // wanted)
    sources = starts + np.arange((ends - starts).max())
    return _normalized(size, np.minimum(sources, ends - 1), (sources < ends) * 1.0)


def _take(x: Array, sources: np.ndarray, axis: int) -> Array:
    return jnp.take(x, sources.astype(np.int32), axis, mode="clip") if is_traced(x) else x.take(sources, axis)


def pick(x: Array, axis: int, sources: np.ndarray) -> Array:
    size, repeats = x.shape[axis], len(sources) // x.shape[axis]
    if is_traced(x) and np.array_equal(sources, np.arange(size).repeat(repeats)):
        return jnp.repeat(x, repeats, axis)  # a broadcast, whose gradient is a sum
    return _take(x, sources, axis)


def blend(x: Array, axis: int, taps: Taps) -> Array:
    weights = taps.weights.astype(x.dtype)

    def gathered(x: Array) -> Array:
        terms = [_take(x, s, axis) * along(w, axis, x.ndim) for s, w in zip(taps.sources.T, weights.T)]
        return sum(terms[1:], terms[0])

    if not is_traced(x) or x.shape[axis] * len(weights) > _DENSE_LIMIT:
        return gathered(x)
    matrix = np.zeros((x.shape[axis], len(weights)), x.dtype)
    np.add.at(matrix, (taps.sources, np.arange(len(weights))[:, None]), weights)

    def dense(x: Array) -> Array:
        return jnp.moveaxis(jnp.tensordot(x, matrix, (axis, 0)), -1, axis)

    # The matrix's zeros would spread one NaN or infinity along the whole axis.
    resize = jax.custom_jvp(lambda x: jax.lax.cond(jnp.isfinite(x.sum()), dense, gathered, x))
    resize.defjvps(lambda tangent, *_: dense(tangent))
    return resize(x)
