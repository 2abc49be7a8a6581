"""Resizing one axis. The taps, which say what each output reads, depend on the sizes alone."""

import math
from typing import NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

from ..._core.dispatch.op import Array
from ..._core.dtypes import FLOAT64, INT32
from ..._core.ir.tables import is_known, table
from ._numerics import along, is_traced

# Up to this many entries, a dense matrix product is faster than gathers, and its gradient than scatters.
_DENSE_LIMIT = 1 << 19
# So many pixels of the input to so many of the output. As ints, they can vary without a new trace.
Step: TypeAlias = tuple[float, float]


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


def _nearest_sources(size: int, wanted: int, step: Step) -> np.ndarray:
    # In float32, as Paddle computes it: the rounding decides which pixel a boundary falls to.
    positions = np.arange(wanted, dtype=np.float32) * np.float32(step[0] / step[1])
    return np.minimum(positions.astype(np.int32), size - 1)


def _interpolating(part: int, size: int, wanted: int, step: Step, half_pixel: bool, cubic: bool) -> np.ndarray:
    distance = step[0] / step[1]
    positions = (np.arange(wanted) + 0.5) * distance - 0.5 if half_pixel else np.arange(wanted) * distance
    positions = positions[:, None] if cubic else np.clip(positions[:, None], 0, size - 1)
    sources = np.floor(positions).astype(np.int32) + (np.arange(-1, 3) if cubic else np.arange(2))
    if not part:
        return np.clip(sources, 0, size - 1)
    return _cubic(positions - sources, -0.75) if cubic else _tent(positions - sources)


def interpolating_taps(size: int, wanted: int, step: Step, half_pixel: bool, cubic: bool) -> Taps:
    """Linear or cubic interpolation; beyond the ends, the edge repeats."""
    shape, arguments = (wanted, 4 if cubic else 2), (size, wanted, step, half_pixel, cubic)
    return Taps(*(table(_interpolating, shape, kind, i, *arguments) for i, kind in enumerate((INT32, FLOAT64))))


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


def _take(x: Array, sources: np.ndarray, axis: int) -> Array:
    return jnp.take(x, sources.astype(np.int32), axis, mode="clip") if is_traced(x) else x.take(sources, axis)


def _repeats(size: int, wanted: int, step: Step) -> int:
    """How often each pixel is the nearest, if all are equally often; else 0."""
    if not is_known((size, wanted, step)):  # only powers of two round alike at every size
        return next((times for times in (1, 2, 4, 8) if wanted == size * times and step[0] * times == step[1]), 0)
    times = wanted // size
    return times * np.array_equal(_nearest_sources(size, wanted, step), np.arange(size).repeat(times))


def nearest(x: Array, axis: int, wanted: int, step: Step) -> Array:
    size = x.shape[axis]
    if is_traced(x) and (times := _repeats(size, wanted, step)):
        return jnp.repeat(x, times, axis)  # a broadcast, whose gradient is a sum
    return _take(x, table(_nearest_sources, (wanted,), INT32, size, wanted, step), axis)


def blend(x: Array, axis: int, taps: Taps) -> Array:
    weights, shape = taps.weights.astype(x.dtype), (x.shape[axis], taps.weights.shape[0])

    def gathered(x: Array) -> Array:
        terms = [_take(x, s, axis) * along(w, axis, x.ndim) for s, w in zip(taps.sources.T, weights.T)]
        return sum(terms[1:], terms[0])

    if not is_traced(x) or math.prod(shape) > _DENSE_LIMIT:
        return gathered(x)
    matrix: Array
    if is_traced(weights):
        matrix = jnp.zeros(shape, x.dtype).at[taps.sources, jnp.arange(shape[1])[:, None]].add(weights)
    else:
        matrix = np.zeros(shape, x.dtype)
        np.add.at(matrix, (taps.sources, np.arange(shape[1])[:, None]), weights)

    def dense(x: Array) -> Array:
        return jnp.moveaxis(jnp.tensordot(x, matrix, (axis, 0)), -1, axis)

    # The matrix's zeros would spread one NaN or infinity along the whole axis.
    resize = jax.custom_jvp(lambda x: jax.lax.cond(jnp.isfinite(x.sum()), dense, gathered, x))
    resize.defjvps(lambda tangent, *_: dense(tangent))
    return resize(x)
