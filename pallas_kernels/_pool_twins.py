"""Pooling in plain JAX, arranged for XLA's CPU back end."""

import functools
import math

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from pallas_kernels._geometry import Axis, Windows


def _along(values: np.ndarray, dim: int, rank: int) -> np.ndarray:
    return values.reshape(values.shape + (1,) * (rank - dim - values.ndim))


def _windowed(x: jax.Array, dim: int, axis: Axis, fill: float) -> jax.Array:
    windows = np.arange(axis.count)[:, None]
    positions = axis.start(windows) + np.arange(axis.taps)
    inside = (positions >= 0) & (positions < np.minimum(axis.stop(windows), axis.size))
    taken = jnp.take(x, positions.astype(np.int32), dim, mode="clip")
    return jnp.where(_along(inside, dim, taken.ndim), taken, jnp.asarray(fill, x.dtype))


def _flat_indices(taps: jax.Array, windows: Windows) -> jax.Array:
    rest, flat, step = taps.astype(np.int32), jnp.int32(0), 1
    for dim, axis in reversed(list(zip(windows.dims, windows.axes))):
        starts = _along(axis.start(np.arange(axis.count)).astype(np.int32), dim, taps.ndim)
        flat = flat + (starts + rest % axis.taps) * step
        rest, step = rest // axis.taps, step * axis.size
    return jnp.where(taps < 0, -1, flat)


def max_pool(x: jax.Array, *, windows: Windows, with_indices: bool, with_taps: bool) -> list[jax.Array]:
    lowest = jnp.finfo(x.dtype).min
    y = jnp.where(x > lowest, x, lowest) if with_indices else jnp.maximum(x, lowest)
    taps, step = jnp.zeros(x.shape, np.int32), 1
    for dim, axis in reversed(list(zip(windows.dims, windows.axes))):
        values = _windowed(y, dim, axis, lowest)
        first = lax.argmax(values, dim + 1, np.int32)
        inner = jnp.take_along_axis(_windowed(taps, dim, axis, 0), jnp.expand_dims(first, dim + 1), dim + 1)
        y, taps, step = values.max(dim + 1), first * step + inner.squeeze(dim + 1), step * axis.taps
    taps = jnp.where(y > lowest, taps, -1).astype(windows.tap_dtype)
    return [y] + [_flat_indices(taps, windows)] * with_indices + [taps] * with_taps


def take(x: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    dims = windows.dims

    def flat(a: jax.Array) -> jax.Array:
        return lax.collapse(a, dims.start, dims.stop)

    taken = jnp.take_along_axis(flat(x), flat(_flat_indices(taps, windows)), dims.start, mode="clip")
    return jnp.where(taps < 0, 0, taken.reshape(taps.shape))


def put(y: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    x = jax.ShapeDtypeStruct(windows.input_shape(y.shape), y.dtype)
    return jax.linear_transpose(lambda x: take(x, taps, windows=windows), x)(y)[0]


def avg_pool(x: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    y = x.astype(jnp.promote_types(x.dtype, np.float32))
    for dim, axis in zip(windows.dims, windows.axes):
        y = _windowed(y, dim, axis, 0).sum(dim + 1)
    divisor = math.prod(_along(a.divisors(exclusive), d, x.ndim) for d, a in zip(windows.dims, windows.axes))
    return (y / np.asarray(divisor, y.dtype)).astype(x.dtype)


def avg_spread(y: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    x = jax.ShapeDtypeStruct(windows.input_shape(y.shape), y.dtype)
    return jax.linear_transpose(functools.partial(avg_pool, windows=windows, exclusive=exclusive), x)(y)[0]
