"""JAX's gathers and scatters. Each becomes one lookup of rows in a matrix."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._core.dtypes import INT64
from ..._core.ir import dim
from ..._core.ir.dim import Size
from .builder import Builder, Term, Type
from .primitives import primitive


def _clamped(g: Builder, start: Term, last: Size) -> Term:
    start = start.astype(INT64)
    if start.data is not None and not start.ndim:
        return g.size(dim.minimum(max(int(start.data), 0), last))
    return g.binary("minimum", g.binary("maximum", start, 0), last)


class _Rows(NamedTuple):
    """Where the windows of a gather or scatter lie, once the operand's axes are in `order`."""

    order: list[int]
    # How many leading axes `at` addresses, as one. The others are taken whole.
    leading: int
    # It has the batch axes, then one for each of those leading axes along which the window is not 1.
    at: Term
    # Of the batch's shape: whether the window lies inside.
    is_inside: Term | None


def _rows(
    g: Builder,
    x: Term,
    starts: Term,
    sizes: Sequence[Size],
    mapped: Sequence[int],
    batched: dict[int, int],
    mode: Any,
) -> _Rows:
    batch = starts.shape[:-1]
    addressed = [i for i in range(x.ndim) if i in mapped or not dim.same(sizes[i], x.shape[i]) or i in batched]
    spread = [axis for axis in addressed if not dim.same(sizes[axis], 1)]
    rank, is_inside, index = len(batch) + len(spread), None, None
    for axis in addressed:
        if axis in mapped:
            given = starts.item(len(batch), mapped.index(axis)).astype(INT64)
            is_trusted = mode.name == "PROMISE_IN_BOUNDS"
            at = given if is_trusted else _clamped(g, given, x.shape[axis] - sizes[axis])
            if mode.name == "FILL_OR_DROP":
                fits = g.binary("equal", at, given)
                is_inside = fits if is_inside is None else is_inside & fits
            at = at.unsqueeze(*range(len(batch), rank))
        else:
            at = g.arange(batch[batched[axis]], batched[axis], rank) if axis in batched else g.size(0)
        if axis in spread:
            at = at + g.arange(sizes[axis], len(batch) + spread.index(axis), rank)
        index = at if index is None else index * x.shape[axis] + at
    index = (index or g.size(0)).expand((*batch, *(sizes[axis] for axis in spread)))
    return _Rows([*addressed, *(i for i in range(x.ndim) if i not in addressed)], len(addressed), index, is_inside)


def _result_order(rows: _Rows, batch_rank: int, dropped: Sequence[int], window_dims: Sequence[int]) -> list[int]:
    """The place of each axis of the windows, as JAX lays them out, among the batch and `rows.order`."""
    kept = [axis for axis in rows.order if axis not in dropped]
    batch, window = iter(range(batch_rank)), (batch_rank + kept.index(axis) for axis in sorted(kept))
    return [next(window if axis in window_dims else batch) for axis in range(batch_rank + len(kept))]


@primitive("gather")
def _gather(
    g: Builder,
    out: Type,
    x: Term,
    starts: Term,
    dimension_numbers: Any,
    slice_sizes: Any,
    mode: Any,
    **params: Any,
) -> Term:
    numbers, batch = dimension_numbers, starts.shape[:-1]
    batched = dict(zip(numbers.operand_batching_dims, numbers.start_indices_batching_dims))
    rows = _rows(g, x, starts, slice_sizes, numbers.start_index_map, batched, mode)
    moved, dropped = x.transpose(rows.order), [*numbers.collapsed_slice_dims, *batched]
    matrix = moved.reshape([math.prod(moved.shape[: rows.leading]), *moved.shape[rows.leading :]])
    window = [slice_sizes[axis] for axis in rows.order if axis not in dropped]
    result = g.take(matrix, rows.at, 0).reshape([*batch, *window])
    if rows.is_inside is not None:
        result = g.where(rows.is_inside.unsqueeze(*range(len(batch), result.ndim)), result, params["fill_value"])
    return result.transpose(_result_order(rows, len(batch), dropped, numbers.offset_dims))


def _scatter(
    how: str,
    g: Builder,
    out: Type,
    x: Term,
    starts: Term,
    updates: Term,
    dimension_numbers: Any,
    mode: Any,
    **_: Any,
) -> Term:
    if dim.same(updates.size, 0):
        return x
    numbers, batch = dimension_numbers, starts.shape[:-1]
    batched = dict(zip(numbers.operand_batching_dims, numbers.scatter_indices_batching_dims))
    dropped, window = [*numbers.inserted_window_dims, *batched], iter(numbers.update_window_dims)
    sizes = [1 if axis in dropped else updates.shape[next(window)] for axis in range(x.ndim)]
    rows = _rows(g, x, starts, sizes, numbers.scatter_dims_to_operand_dims, batched, mode)
    moved, order = x.transpose(rows.order), _result_order(rows, len(batch), dropped, numbers.update_window_dims)
    height, width = math.prod(moved.shape[: rows.leading]), math.prod(moved.shape[rows.leading :])
    matrix, index = moved.reshape([height, width]), rows.at
    updates = updates.transpose(list(map(order.index, range(len(order))))).reshape([index.size, width])
    if rows.is_inside is not None:  # what falls outside goes to a spare row
        matrix = g.concat([matrix, g.full([1, width], 0, x.dtype)], 0)
        index = g.where(rows.is_inside.unsqueeze(*range(len(batch), index.ndim)), index, height)
    index = index.reshape([index.size, 1])
    if how == "assign":
        matrix = g.op("scatter", matrix, index.squeeze(1), updates)
    elif how in ("add", "subtract"):
        matrix = g.op("scatter_nd_add", matrix, index, updates if how == "add" else -updates)
    else:
        matrix = g.op("put_along_axis", matrix, index.expand(updates.shape), updates, axis=0, reduce=how)
    return matrix.cut(0, 0, height).reshape(moved.shape).transpose(list(map(rows.order.index, range(x.ndim))))


for _name, _how in {"add": "add", "sub": "subtract", "mul": "mul", "max": "amax", "min": "amin"}.items():
    primitive(f"scatter-{_name} scatter_{_name}")(functools.partial(_scatter, _how))
primitive("scatter")(functools.partial(_scatter, "assign"))


def _corner(g: Builder, x: Term, starts: Sequence[Term], sizes: Sequence[Size]) -> dict[int, Size]:
    """The start along each axis that is not taken whole."""
    axes = [axis for axis in range(x.ndim) if not dim.same(sizes[axis], x.shape[axis])]
    return {axis: g.sizes_in(_clamped(g, starts[axis], x.shape[axis] - sizes[axis])).item() for axis in axes}


@primitive("dynamic_slice")
def _dynamic_slice(g: Builder, out: Type, x: Term, *starts: Term, slice_sizes: Any) -> Term:
    for axis, start in _corner(g, x, starts, slice_sizes).items():
        x = x.cut(axis, start, start + slice_sizes[axis])
    return x


@primitive("dynamic_update_slice")
def _dynamic_update_slice(g: Builder, out: Type, x: Term, values: Term, *starts: Term) -> Term:
    corner = _corner(g, x, starts, values.shape)
    if not corner or dim.same(values.size, 0):
        return x if corner else values
    bounds = (
        list(corner.values()),
        [start + values.shape[axis] for axis, start in corner.items()],
        [1] * len(corner),
    )
    return g.op("set_value_with_tensor", x, values, *bounds, axes=list(corner), decrease_axes=[], none_axes=[])
