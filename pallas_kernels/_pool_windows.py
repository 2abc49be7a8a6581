"""Pooling through XLA's own `reduce_window`, for an accelerator on which the kernels do not run.

Adaptive windows of unequal size are beyond it, and take the twins.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from pallas_kernels import _pool_twins as twins
from pallas_kernels._geometry import Windows


def can_express(windows: Windows) -> bool:
    return all(axis.size and not axis.adaptive for axis in windows.axes)


def max_pool(x: jax.Array, *, windows: Windows, with_indices: bool, with_taps: bool) -> list[jax.Array]:
    lowest, nothing, no_position = twins.lowest_of(x), np.asarray(-np.inf, x.dtype), np.int32(-1)
    if not (with_indices or with_taps):
        return [lax.max(_reduced(x, nothing, lax.max, windows), lowest)]
    space = [axis.size for axis in windows.axes]
    positions = lax.broadcast_in_dim(lax.iota(np.int32, math.prod(space)).reshape(space), x.shape, windows.dims)
    x = jnp.where(x > lowest, x, lowest) if with_indices else x
    y, positions = _reduced((x, positions), (nothing, no_position), _first_larger, windows)
    has_winner = y > lowest
    indices = [jnp.where(has_winner, positions, no_position)] * with_indices
    taps = [jnp.where(has_winner, _taps(positions, windows), no_position).astype(windows.tap_dtype)] * with_taps
    return [lax.max(y, lowest), *indices, *taps]


def avg_pool(x: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    total = _sums(twins.widened(x), windows)
    return (total / twins.divisors(windows, exclusive).astype(total.dtype)).astype(x.dtype)


def avg_spread(y: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    share = twins.widened(y)
    share = share / np.maximum(twins.divisors(windows, exclusive), 1).astype(share.dtype)
    like_x = jax.ShapeDtypeStruct(windows.input_shape(y.shape), share.dtype)
    (x,) = jax.linear_transpose(functools.partial(_sums, windows=windows), like_x)(share)
    return x.astype(y.dtype)  # type: ignore[no-any-return]


def _sums(x: jax.Array, windows: Windows) -> jax.Array:
    if windows.is_global:
        return x.sum(tuple(windows.dims), keepdims=True)
    return _reduced(x, np.zeros((), x.dtype), lax.add, windows)  # type: ignore[no-any-return]


def _reduced(operands: Any, start: Any, combine: Any, windows: Windows) -> Any:
    rank = len(windows.axes) + 2
    extent, strides, padding = [1] * rank, [1] * rank, [(0, 0)] * rank
    for dim, axis in windows.numbered():
        extent[dim], strides[dim], padding[dim] = axis.taps, axis.stride, (axis.before, max(axis.overhang, 0))
    return lax.reduce_window(operands, start, combine, extent, strides, padding)


def _first_larger(a: Sequence[jax.Array], b: Sequence[jax.Array]) -> tuple[jax.Array, jax.Array]:
    """Of two values with their positions. XLA may bring them in either order."""
    keeps = (a[0] > b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))
    return lax.max(a[0], b[0]), lax.select(keeps, a[1], b[1])


def _taps(positions: jax.Array, windows: Windows) -> jax.Array:
    """Which tap of its window lies at each position in a flattened plane."""
    terms, step = [], 1
    for dim, axis in reversed(windows.numbered()):
        start = axis.start(lax.broadcasted_iota(np.int32, positions.shape, dim))
        terms.append((lax.rem(positions, np.int32(axis.size)) - start) * step)
        positions, step = lax.div(positions, np.int32(axis.size)), step * axis.taps
    return functools.reduce(lax.add, terms)
