"""The backward pooling kernels. Each input element gathers from the windows that hold it, so nothing is atomic.

A lane owns a cell of the input. With short strides a cell is one stride long on every axis: its elements share
their loads, and which tap of which window each one is, is known when tracing. Otherwise it is one element
long. A small cell extends over several planes, which share the index arithmetic.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from pallas_kernels._geometry import Axis, Windows
from pallas_kernels._gpu import triton
from pallas_kernels._gpu.layout import Layout, bounds, divisor
from pallas_kernels._gpu.triton import Buffer, divide, every, lanes, ravel, unravel

_ELEMENTS_A_LANE = 4
_LARGEST_CELL = 16

# Given an output's index, mask and window coordinates, a function from a tap to what that tap receives.
_Shares = Callable[..., Callable[[Any], jax.Array]]


def put(y: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    def shares(index: jax.Array, mask: jax.Array, _: Any, values: Buffer, winners: Buffer) -> Any:
        value = values.load(index, mask, 0).astype(np.float32)
        winner = winners.load(index, mask, 0).astype(np.int32)
        return lambda tap: jnp.where(winner == tap, value, np.float32(0))

    return _gather("max_pool_put", shares, [y, taps], windows)


def avg_spread(y: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    axes = Layout.of(y.shape, windows).axes

    def shares(index: jax.Array, mask: jax.Array, window: Sequence[Any], values: Buffer) -> Any:
        share = values.load(index, mask, 0).astype(np.float32)
        for axis, w in zip(axes, window):
            count = divisor(axis, w, exclusive)
            if isinstance(count, int):
                share *= np.float32(1 / max(count, 1))
            else:
                share *= 1 / jnp.maximum(count, 1).astype(np.float32)
        return lambda _: share

    return _gather("avg_pool_spread", shares, [y], windows)


class _Candidate(NamedTuple):
    """On one axis, a window that may hold part of a cell, and the tap that each element of the cell is in it."""

    window: jax.Array
    masks: list[jax.Array]
    taps: dict[int, Any]


def _shifts(axis: Axis) -> range:
    """The windows that meet stride-long cell `c`, as differences from `c`."""
    return range(
        -((axis.taps - 1 - axis.before) // axis.stride), (axis.before + axis.stride - 1) // axis.stride + 1
    )


def _stride_candidate(axis: Axis, cell: jax.Array, step: int) -> _Candidate:
    shift = _shifts(axis)[step]
    window = cell + shift
    masks = [window >= 0] if shift < 0 else []
    if -(-axis.size // axis.stride) + shift > axis.count:
        masks.append(window < axis.count)
    taps = {element: element - axis.start(shift) for element in range(axis.stride)}
    return _Candidate(window, masks, {element: tap for element, tap in taps.items() if 0 <= tap < axis.taps})


def _element_candidate(axis: Axis, position: jax.Array, step: Any) -> _Candidate:
    if axis.adaptive:
        last = divide((position + 1) * axis.count - 1, axis.size)
    else:
        last = jnp.minimum(divide(position + axis.before, axis.stride), axis.count - 1)
    window = last - step
    start, stop = bounds(axis, window)
    return _Candidate(window, [window >= 0, position < stop], {0: position - start})


def _gather(name: str, shares: _Shares, operands: Sequence[jax.Array], windows: Windows) -> jax.Array:
    y = operands[0]
    layout = Layout.of(y.shape, windows)
    axes = layout.axes
    cell, steps = [axis.stride for axis in axes], [len(_shifts(axis)) for axis in axes]
    candidate: Callable[..., _Candidate] = _stride_candidate
    if any(a.adaptive for a in axes) or math.prod(cell) > _LARGEST_CELL or math.prod(steps) > triton.MOST_UNROLLED:
        cell, steps, candidate = [1] * len(axes), [axis.overlap for axis in axes], _element_candidate
    most_planes = min(_ELEMENTS_A_LANE // math.prod(cell), triton.MOST_UNROLLED // math.prod(steps), layout.outer)
    planes = max(most_planes, 1) if layout.vector_length(y.dtype) < 4 else 1
    cell = [planes, *cell, 1]
    cells = [-(-size // length) for size, length in zip(layout.inputs, cell)]
    block = triton.block_size(per_thread=min(layout.vector_length(y.dtype), 4) if layout.inner > 1 else 1)

    def body(first: jax.Array, *buffers: Buffer) -> None:
        *sources, target = buffers
        lane = first + lanes(block)
        live = lane < math.prod(cells)
        place = [coordinate + jnp.zeros_like(lane) for coordinate in unravel(lane, cells)]
        corner = [coordinate * length for coordinate, length in zip(place, cell)]

        def step(numbers: Sequence[Any], totals: dict[Any, jax.Array]) -> dict[Any, jax.Array]:
            found = [candidate(*arguments) for arguments in zip(axes, place[1:], numbers)]
            window = [c.window for c in found]
            index = ravel([corner[0], *window, corner[-1]], layout.outputs)
            exists = every([live, *(mask for c in found for mask in c.masks)])
            totals = dict(totals)
            for plane in range(planes):
                mask = every([exists, *_within(corner[0], plane, planes, layout.outer)])
                share = shares(index + plane * math.prod(layout.outputs[1:]), mask, window, *sources)
                for element in itertools.product(*(c.taps for c in found)):
                    tap = ravel([c.taps[e] for c, e in zip(found, element)], layout.window)
                    totals[plane, *element, 0] += share(tap)
            return totals

        totals = triton.fold(steps, step, {element: jnp.zeros(block, np.float32) for element in np.ndindex(*cell)})
        _store_cells(target, layout, cell, corner, live, totals)

    result = jax.ShapeDtypeStruct(windows.input_shape(y.shape), y.dtype)
    return triton.launch(name, body, operands, [result], items=math.prod(cells), per_program=block)[0]


def _store_cells(
    target: Buffer,
    layout: Layout,
    cell: Sequence[int],
    corner: Sequence[Any],
    live: jax.Array,
    totals: dict[Any, jax.Array],
) -> None:
    origin = ravel(corner, layout.inputs)
    # Neighbours in memory go out as one vector, which fills each sector with one write instead of two.
    in_pairs = layout.inner == 1 and cell[-2] % 2 == 0 and layout.axes[-1].size % 2 == 0
    for element, total in totals.items():
        index = origin + ravel(element, layout.inputs)
        mask = every([live, *(m for axis in zip(corner, element, cell, layout.inputs) for m in _within(*axis))])
        if not in_pairs:
            target.store(index, total, mask)
        elif element[-2] % 2 == 0:
            pair = jnp.stack([total, totals[*element[:-2], element[-2] + 1, 0]], axis=-1)
            target.store(index[:, None] + lanes(2)[None, :], pair, jnp.broadcast_to(mask[:, None], pair.shape))


def _within(corner: jax.Array, offset: int, length: int, size: int) -> list[jax.Array]:
    """The mask, if one is needed, that keeps an element of a cell within an axis that ends in a part cell."""
    return [corner + offset < size] if 0 < size % length <= offset else []
