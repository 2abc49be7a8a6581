"""Pooling in plain JAX, arranged for XLA's CPU back end.

Every window is reduced one axis at a time. Short windows become strided slices, which fuse into vector loops;
`reduce_window` and its `select_and_scatter` gradient are several times slower.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from pallas_kernels._fence import fence
from pallas_kernels._geometry import Axis, Windows

_MOST_SLICES = 16  # Per axis; beyond it, unrolling costs more to compile than it saves.


def max_pool(
    x: jax.Array, *, windows: Windows, with_indices: bool, with_taps: bool, stored: Sequence[int] = ()
) -> list[jax.Array]:
    """`stored` says where each axis lies in memory, if known: it is cheapest to shrink the outer ones first."""
    lowest = lowest_of(x)
    if not (with_indices or with_taps):
        for dim, axis in sorted(windows.numbered(), key=lambda each: stored[each[0]] if stored else each[0]):
            x = _reduce(x, dim, axis, lax.max, lowest)
        return [lax.max(x, lowest)]
    y, taps = _winners(jnp.where(x > lowest, x, lowest) if with_indices else x, windows)
    taps = jnp.where(y > lowest, taps, np.int32(-1)).astype(windows.tap_dtype)
    results = [lax.max(y, lowest)]
    if with_indices:
        results.append(jnp.where(taps < 0, np.int32(-1), _positions(taps, windows)))
    return results + [taps] * with_taps


def take(x: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    if 0 in x.shape:
        return jnp.zeros(taps.shape, x.dtype)
    read = _per_plane(lambda plane, at: plane.at[at].get(mode="clip", wrap_negative_indices=False), windows)
    taken = read(_planes(x, windows), _planes(_positions(taps, windows), windows))
    return jnp.where(taps < 0, 0, taken.reshape(taps.shape))


def put(y: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    shape = windows.input_shape(y.shape)
    if 0 in shape:
        return jnp.zeros(shape, y.dtype)
    # Where `taps` is stored in another order than `y`, this is the one loop that reads against the grain.
    taps = fence(taps)
    y = fence(jnp.where(taps < 0, 0, y))
    if all(axis.is_tiled for axis in windows.axes):
        return _put_in_tiles(y, taps, windows)
    if _is_small(windows):
        return _put_by_slices(y, taps, windows)
    return put_by_scatter(y, taps, windows=windows)


def put_by_scatter(y: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    def add(values: jax.Array, at: jax.Array) -> jax.Array:
        plane = jnp.zeros(math.prod(axis.size for axis in windows.axes), values.dtype)
        return plane.at[at].add(values, mode="drop", wrap_negative_indices=False)

    positions = jnp.where(taps < 0, np.int32(-1), _positions(taps, windows))
    x = _per_plane(add, windows)(_planes(widened(y), windows), _planes(positions, windows))
    return x.reshape(windows.input_shape(y.shape)).astype(y.dtype)


def avg_pool(x: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    total = widened(x)
    if windows.is_global:
        total = total.sum(tuple(windows.dims), keepdims=True)
    else:
        for dim, axis in windows.numbered():
            total = _reduce(total, dim, axis, lax.add, np.zeros((), total.dtype))
    return (total / divisors(windows, exclusive).astype(total.dtype)).astype(x.dtype)


def avg_spread(y: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    share = widened(y)
    share = share / np.maximum(divisors(windows, exclusive), 1).astype(share.dtype)
    if windows.is_global:
        return jnp.broadcast_to(share.astype(y.dtype), windows.input_shape(y.shape))
    for dim, axis in reversed(windows.numbered()):
        share = _spread(share, dim, axis)
    return share.astype(y.dtype)


def _is_small(windows: Windows) -> bool:
    """Whether every tap of the whole window can have a slice of its own."""
    extent = math.prod(max(axis.taps, axis.stride) for axis in windows.axes)
    return extent <= 2 * _MOST_SLICES and not any(axis.adaptive for axis in windows.axes)


def lowest_of(x: jax.Array) -> np.ndarray:
    return np.asarray(jnp.finfo(x.dtype).min, x.dtype)


def widened(x: jax.Array) -> jax.Array:
    return x.astype(jnp.promote_types(x.dtype, np.float32))


def _along(values: np.ndarray, dim: int, rank: int) -> np.ndarray:
    """`values` shaped so that its first axis broadcasts along `dim`."""
    return values.reshape((1,) * dim + values.shape + (1,) * (rank - dim - values.ndim))


def divisors(windows: Windows, exclusive: bool) -> np.ndarray:
    product = np.ones((), np.int64)
    for dim, axis in windows.numbered():
        counts = axis.divisors(exclusive)
        product = product * _along(counts if np.ptp(counts) else counts[:1], dim, len(windows.axes) + 2)
    return product


def _pad(x: jax.Array, dim: int, before: int, after: int, fill: Any = 0) -> jax.Array:
    """Pad one axis; a negative width crops."""
    if before > 0 or after > 0:
        widths = [(max(before, 0), max(after, 0), 0) if d == dim else (0, 0, 0) for d in range(x.ndim)]
        x = lax.pad(x, np.asarray(fill, x.dtype), widths)
    if before < 0 or after < 0:
        x = lax.slice_in_dim(x, max(-before, 0), x.shape[dim] + min(after, 0), axis=dim)
    return x


def _tap_values(x: jax.Array, dim: int, axis: Axis, fill: Any) -> list[jax.Array]:
    """For each tap, its value in every window."""
    if axis.adaptive:
        positions, inside = _tap_positions(axis)
        return [_gather(x, dim, positions[:, tap], inside[:, tap], fill) for tap in range(axis.taps)]
    return _strided_slices(_pad(x, dim, axis.before, max(axis.overhang, 0), fill), dim, axis)


def _strided_slices(padded: jax.Array, dim: int, axis: Axis) -> list[jax.Array]:
    span = (axis.count - 1) * axis.stride + 1
    return [lax.slice_in_dim(padded, tap, tap + span, axis.stride, dim) for tap in range(axis.taps)]


def _windowed(x: jax.Array, dim: int, axis: Axis, fill: Any) -> jax.Array:
    """`x` with `dim` replaced by a window axis and a tap axis."""
    if not axis.is_tiled:
        return _gather(x, dim, *_tap_positions(axis), fill)
    x = _pad(x, dim, axis.before, axis.overhang, fill)
    return x.reshape(*x.shape[:dim], axis.count, axis.taps, *x.shape[dim + 1 :])


def _tap_positions(axis: Axis) -> tuple[np.ndarray, np.ndarray]:
    window = np.arange(axis.count)[:, None]
    positions = axis.start(window) + np.arange(axis.taps)
    return positions, (positions >= 0) & (positions < np.minimum(axis.stop(window), axis.size))


def _gather(x: jax.Array, dim: int, positions: np.ndarray, valid: np.ndarray, fill: Any) -> jax.Array:
    if x.shape[dim] == 0:
        x = _pad(x, dim, 0, 1)
    taken = jnp.take(x, np.where(valid, positions, 0).astype(np.int32), dim, mode="clip")
    return taken if valid.all() else jnp.where(_along(valid, dim, taken.ndim), taken, np.asarray(fill, x.dtype))


def _reduce(x: jax.Array, dim: int, axis: Axis, combine: Callable[..., jax.Array], fill: Any) -> jax.Array:
    if axis.taps <= _MOST_SLICES:
        return functools.reduce(combine, _tap_values(x, dim, axis, fill))
    if axis.adaptive or axis.is_tiled:
        windowed = _windowed(x, dim, axis, fill)
        return windowed.max(dim + 1) if combine is lax.max else windowed.sum(dim + 1)
    # Long overlapping windows, side by side, would take many times the input's memory.
    extent, strides = [1] * x.ndim, [1] * x.ndim
    extent[dim], strides[dim] = axis.taps, axis.stride
    identity = np.asarray(-np.inf if combine is lax.max else 0, x.dtype)
    padded = _pad(x, dim, axis.before, axis.overhang, fill)
    return lax.reduce_window(padded, identity, combine, extent, strides, "VALID")


def _winners(x: jax.Array, windows: Windows) -> tuple[jax.Array, jax.Array]:
    """Each window's maximum, and the first tap that holds it."""
    lowest = lowest_of(x)
    if _is_small(windows):
        widths = [(0, 0, 0)] * x.ndim
        for dim, axis in windows.numbered():
            widths[dim] = (axis.before, max(axis.overhang, 0), 0)
        values = [lax.pad(x, lowest, widths) if np.any(widths) else x]
        for dim, axis in windows.numbered():
            values = [tap for value in values for tap in _strided_slices(value, dim, axis)]
        return _first_largest(values, [np.int32(tap) for tap in range(windows.taps)])
    # The last axis goes first, so that ties fall to the earliest tap in row-major order.
    taps, step = jnp.zeros(x.shape, np.int32), 1
    for dim, axis in reversed(windows.numbered()):
        if axis.taps <= _MOST_SLICES and not axis.adaptive:
            labels = [inner + np.int32(tap * step) for tap, inner in enumerate(_tap_values(taps, dim, axis, 0))]
            x, taps = _first_largest(_tap_values(x, dim, axis, lowest), labels)
        else:
            windowed = _windowed(x, dim, axis, lowest)
            x = windowed.max(dim + 1)
            first = lax.argmax(windowed, dim + 1, np.dtype(np.int32))
            if step > 1:
                inner = jnp.take_along_axis(taps, first + _starts(axis, dim, x.ndim), dim, mode="clip")
                first = first * step + inner
            taps = first
        step *= axis.taps
    return x, taps


def _first_largest(values: list[jax.Array], labels: list[Any]) -> tuple[jax.Array, jax.Array]:
    best, label = values[0], jnp.broadcast_to(labels[0], values[0].shape)
    for value, candidate in zip(values[1:], labels[1:]):
        best, label = lax.max(best, value), jnp.where(value > best, candidate, label)
    return best, label


def _starts(axis: Axis, dim: int, rank: int) -> np.ndarray:
    return _along(axis.start(np.arange(axis.count)).astype(np.int32), dim, rank)


def _positions(taps: jax.Array, windows: Windows) -> jax.Array:
    """Where each tap lies in its flattened plane; meaningless for tap -1."""
    rest, terms, step = taps.astype(np.int32), [], 1
    for dim, axis in reversed(windows.numbered()):
        offset = rest if dim == windows.dims.start else lax.rem(rest, np.int32(axis.taps))
        terms.append((offset + _starts(axis, dim, taps.ndim)) * step)
        rest, step = lax.div(rest, np.int32(axis.taps)), step * axis.size
    return functools.reduce(lax.add, terms)


def _planes(x: jax.Array, windows: Windows) -> jax.Array:
    return lax.collapse(x, windows.dims.start, windows.dims.stop)


def _per_plane(function: Callable[..., jax.Array], windows: Windows) -> Callable[..., jax.Array]:
    channel = 1 if windows.channels_last else 0
    return jax.vmap(jax.vmap(function, channel, channel))


def _put_in_tiles(y: jax.Array, taps: jax.Array, windows: Windows) -> jax.Array:
    """Where windows do not overlap, each element gets its window's cotangent or nothing."""
    within = [dim + 1 + count for count, dim in enumerate(windows.dims)]
    shares, winners = jnp.expand_dims(y, within), jnp.expand_dims(taps, within)
    own = np.arange(windows.taps, dtype=taps.dtype).reshape([axis.taps for axis in windows.axes])
    own = np.expand_dims(own, [dim for dim in range(shares.ndim) if dim not in within])
    x = jnp.where(winners == own, shares, 0)
    for dim, axis in windows.numbered():
        x = _pad(lax.collapse(x, dim, dim + 2), dim, -axis.before, -axis.overhang)
    return x


def _put_by_slices(y: jax.Array, taps: jax.Array, windows: Windows) -> jax.Array:
    """Each phase of the stride sums the shifted cotangents whose winning tap lands on it."""
    widths = [(0, 0, 0)] * y.ndim
    for dim, axis in windows.numbered():
        widths[dim] = (_depth(axis) - 1, _depth(axis) - 1, 0)
    shares = fence(lax.pad(y, np.zeros((), y.dtype), widths))
    winners = fence(lax.pad(taps, np.array(-1, taps.dtype), widths))

    def assemble(axes: list[tuple[int, Axis]], terms: list[tuple[jax.Array, jax.Array, int]]) -> jax.Array:
        if not axes:
            selected = [jnp.where(winner == tap, widened(share), 0) for share, winner, tap in terms]
            return functools.reduce(lax.add, selected).astype(y.dtype)
        dim, axis = axes[0]

        def shifted(x: jax.Array, offset: int) -> jax.Array:
            shift = offset // axis.stride
            return _pad(x, dim, shift + 1 - _depth(axis), -shift)

        phases = []
        for phase in range(min(axis.taps, axis.stride)):
            offsets = range(phase, axis.taps, axis.stride)
            moved = [(shifted(s, o), shifted(w, o), tap * axis.taps + o) for s, w, tap in terms for o in offsets]
            phases.append(assemble(axes[1:], moved))
        return _interleave(phases, dim, axis)

    return assemble(windows.numbered(), [(shares, winners, 0)])


def _depth(axis: Axis) -> int:
    """How many strides a window spans."""
    return -(-axis.taps // axis.stride)


def _interleave(phases: list[jax.Array], dim: int, axis: Axis) -> jax.Array:
    """The input axis whose padded position `i * stride + p` holds `phases[p][i]`, or zero if there is none."""
    phases = phases + [jnp.zeros_like(phases[0])] * (axis.stride - len(phases))
    x = lax.collapse(jnp.stack(phases, dim + 1), dim, dim + 2)
    return _pad(x, dim, -axis.before, axis.before + axis.size - x.shape[dim])


def _spread(y: jax.Array, dim: int, axis: Axis) -> jax.Array:
    """For each input position, the sum over the windows that hold it."""
    if axis.is_tiled:
        x = lax.collapse(jnp.repeat(jnp.expand_dims(y, dim + 1), axis.taps, dim + 1), dim, dim + 2)
        return _pad(x, dim, -axis.before, -axis.overhang)
    if not axis.adaptive and max(axis.taps, axis.stride) <= _MOST_SLICES:
        depth = _depth(axis)
        shifted = [_pad(y, dim, shift, depth - 1 - shift) for shift in range(depth)]
        depths = [len(range(phase, axis.taps, axis.stride)) for phase in range(min(axis.taps, axis.stride))]
        return _interleave([functools.reduce(lax.add, shifted[:n]) for n in depths], dim, axis)
    if axis.adaptive or axis.overlap <= _MOST_SLICES:
        position = np.arange(axis.size)
        candidates = [axis.last_window(position) - back for back in range(axis.overlap)]
        shares = [_gather(y, dim, w, (w >= 0) & (position < axis.stop(w)), 0) for w in candidates]
        return functools.reduce(lax.add, shares)
    like_x = jax.ShapeDtypeStruct((*y.shape[:dim], axis.size, *y.shape[dim + 1 :]), y.dtype)
    return jax.linear_transpose(lambda x: _reduce(x, dim, axis, lax.add, 0), like_x)(y)[0]
