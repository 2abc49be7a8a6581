"""Rules for indexing, gathering and scattering."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, Term, Unsupported, fixed, fixed_ints
from ._shapes import FIRST, LAST, element_count
from ._table import rule


def _positions(g: Graph, index: Any) -> Term:
    return g.term(index, dtypes.INT64)


def _item(g: Graph, item: Any) -> Any:
    """One item of an index as None, Ellipsis, an int, a Term or a slice of sizes."""
    if item is None or item is Ellipsis:
        return item
    if isinstance(item, slice):
        return slice(*(None if each is None else g.ints(each)[0] for each in (item.start, item.stop, item.step)))
    term = g.term(item if isinstance(item, Term) else np.array(fixed(item)))
    if term.dtype == dtypes.BOOL:
        return term
    return int(term.data) if term.data is not None and not term.ndim else term.astype(dtypes.INT64)


def _is_mask(item: Any) -> bool:
    return isinstance(item, Term) and item.dtype == dtypes.BOOL


def _items(g: Graph, x: Term, index: Any) -> list[Any]:
    """The items of an index with no Ellipsis, and with positions for masks."""
    items: list[Any] = []
    for item in (_item(g, each) for each in (index if isinstance(index, tuple) else [index])):
        if not _is_mask(item):
            items.append(item)
        elif item.ndim:
            items += [g.Gather(g.NonZero(item), np.int64(axis)) for axis in range(item.ndim)]
        else:
            raise Unsupported("with a single bool as an index")
    rest = [slice(None)] * (x.ndim - sum(each is not None and each is not Ellipsis for each in items))
    return [part for each in items for part in (rest if each is Ellipsis else [each])]


def _sliced(x: Term, axis: int, part: slice) -> Term:
    step = 1 if part.step is None else part.step
    if part.start is None and part.stop is None and step == 1:
        return x
    is_forward = (part.start is not None and part.stop is not None) or fixed(step) > 0
    start, stop = (0, LAST) if is_forward else (-1, FIRST)
    return x.cut(axis, start if part.start is None else part.start, stop if part.stop is None else part.stop, step)


def _stacked(g: Graph, indices: Sequence[Term]) -> Term:
    """Index tensors, broadcast together, along a new last axis."""
    zeros = sum(each * 0 for each in indices)
    return g.Concat(*((each + zeros).unsqueeze(-1) for each in indices), axis=-1)  # type: ignore[no-any-return]


def _picked(g: Graph, x: Term, picks: dict[int, Term]) -> Any:
    axes, indices = list(picks), list(picks.values())
    if len(axes) == 1:
        return g.Gather(x, indices[0], axis=axes[0])
    points = _stacked(g, indices)
    result = g.GatherND(x.transpose([*axes, *(each for each in range(x.ndim) if each not in axes)]), points)
    if axes[-1] - axes[0] >= len(axes):
        return result
    rank, order = points.ndim - 1, list(range(result.ndim))
    return result.transpose([*order[rank : rank + axes[0]], *order[:rank], *order[rank + axes[0] :]])


@rule("Tensor.__getitem__")
def getitem(g: Graph, x: Term, index: Any, /) -> Term:
    items, axis, picks = _items(g, x, index), 0, {}
    if x.items is not None and len(items) == 1:
        if isinstance(items[0], int):
            size = g.term(x.items[items[0]], x.dtype)
            return g.Identity(size) if size.is_number else size  # type: ignore[no-any-return]
        if isinstance(part := items[0], slice) and Term not in map(type, (part.start, part.stop, part.step)):
            return g.vector(x.items[part]).astype(x.dtype)
    for item in items:
        if item is None:
            x = x.unsqueeze(axis)
        elif isinstance(item, slice):
            x = _sliced(x, axis, item)
        elif isinstance(item, Term) and item.ndim:
            picks[axis] = item
        else:
            x, axis = g.Gather(x, _positions(g, item), axis=axis), axis - 1
        axis += 1
    return _picked(g, x, picks) if picks else x  # type: ignore[no-any-return]


def _numbered(g: Graph, x: Term) -> Term:
    """For each element of `x`, its position in the flattened tensor."""
    return g.count(element_count(x)).reshape(x.sizes())


def _written(g: Graph, x: Term, positions: Term, value: Any, reduction: str = "none") -> Term:
    """`x` with `value` at the flat `positions`."""
    updates = g.term(value, x.dtype).expand(positions.sizes()).reshape([-1])
    flat = g.ScatterElements(x.reshape([-1]), positions.reshape([-1]), updates, reduction=reduction)
    return flat.reshape(x.sizes())  # type: ignore[no-any-return]


@rule("Tensor.__setitem__")
def setitem(g: Graph, x: Term, index: Any, value: Any, /) -> Term:
    value = g.term(value, x.dtype)
    if _is_mask(index) and math.prod(value.shape) == 1 and -1 not in value.shape:
        return g.where(index.unsqueeze(*range(index.ndim, x.ndim)), value.reshape([]), x)
    return _written(g, x, getitem(g, _numbered(g, x), index), value)


@rule("index_put")
def _index_put(g: Graph, x: Term, indices: Any, value: Term, /, accumulate: bool) -> Term:
    return _written(g, x, getitem(g, _numbered(g, x), tuple(indices)), value, "add" if accumulate else "none")


@rule("slice strided_slice")
def _slice(g: Graph, x: Term, /, axes: Any, starts: Any, ends: Any, strides: Any = None) -> Term:
    index, chosen = [slice(None)] * x.ndim, fixed_ints(axes)
    for axis, *bounds in zip(
        chosen, g.ints(starts), g.ints(ends), g.ints([1] * len(chosen) if strides is None else strides)
    ):
        index[axis] = slice(*bounds)
    return getitem(g, x, tuple(index))


@rule("narrow")
def _narrow(g: Graph, x: Term, dim: int, start: Any, length: Any, /) -> Term:
    first, count = g.ints([start, length])
    return x.cut(x.axis(dim), first, LAST).cut(x.axis(dim), 0, count)


@rule("gather")
def _gather(g: Graph, x: Term, index: Any, /, axis: Any, dim: Any) -> Any:
    if isinstance(index, int):
        dim, index = index, axis
    if dim is not None:
        return g.GatherElements(x, index, axis=dim)
    return g.Gather(
        x, index.reshape([-1]) if index.ndim > 1 else index, axis=fixed_ints(0 if axis is None else axis)[0]
    )


@rule("index_select")
def _index_select(g: Graph, x: Term, index: Any, /, axis: Any) -> Any:
    index, axis = (axis, index) if isinstance(index, int) else (index, axis)
    return g.Gather(x, index if index.ndim == 1 else index.reshape([-1]), axis=x.axis(axis))


@rule("gather_nd")
def _gather_nd(g: Graph, x: Term, index: Term, /) -> Any:
    return g.GatherND(x, _positions(g, index))


@rule("index_sample")
def _index_sample(g: Graph, x: Term, index: Term, /) -> Any:
    return g.GatherElements(x, index, axis=1)


@rule("take_along_axis")
def _take_along_axis(g: Graph, x: Term, indices: Term, axis: int, /, broadcast: bool) -> Any:
    if broadcast:
        x, indices = (
            a.expand([1 if i == x.axis(axis) else size for i, size in enumerate(b.sizes())])
            for a, b in ((x, indices), (indices, x))
        )
    return g.GatherElements(x, indices, axis=axis)


@rule("put_along_axis")
def _put_along_axis(
    g: Graph, x: Term, indices: Term, values: Any, axis: int, /, reduce: str, broadcast: bool
) -> Term:
    reduction = {"assign": "none", "add": "add", "mul": "mul", "multiply": "mul"}.get(reduce)
    if reduction is None:
        raise Unsupported(f"with reduce={reduce!r}")
    positions = _take_along_axis(g, _numbered(g, x), indices, axis, broadcast)
    if not broadcast and isinstance(values, Term) and values.ndim == indices.ndim:
        values = getitem(g, values, tuple(slice(size) for size in indices.sizes()))
    return _written(g, x, positions, values, reduction)


@rule("scatter")
def _scatter(g: Graph, x: Term, index: Any, updates: Term, /, overwrite: bool) -> Any:
    if not isinstance(index, Term):
        raise Unsupported("along an axis; use put_along_axis")
    rows = _positions(g, index).reshape([-1, 1])
    updates = updates.cut(0, 0, rows.size(0)) if index.ndim else updates.unsqueeze(0)
    if overwrite:
        return g.ScatterND(x, rows, updates)
    cleared = g.ScatterND(x, rows, g.constant(0, x.dtype).expand(updates.sizes()))
    return g.ScatterND(cleared, rows, updates, reduction="add")


@rule("scatter_nd_add")
def _scatter_nd_add(g: Graph, x: Term, index: Term, updates: Term, /) -> Any:
    return g.ScatterND(x, _positions(g, index), updates, reduction="add")


@rule("scatter_nd")
def _scatter_nd(g: Graph, index: Term, updates: Term, shape: Any, /) -> Any:
    return _scatter_nd_add(g, g.constant(0, updates.dtype).expand(g.ints(shape)), index, updates)


@rule("nonzero")
def _nonzero(g: Graph, x: Term, /, as_tuple: bool) -> Any:
    rows = g.NonZero(x.astype(dtypes.BOOL))
    return [g.Gather(rows, np.int64(axis)) for axis in range(x.ndim)] if as_tuple else rows.transpose([1, 0])


@rule("masked_select")
def _masked_select(g: Graph, x: Term, mask: Term, /) -> Term:
    return getitem(g, x.expand(mask.sizes()), mask.expand(x.sizes()))


@rule("F.embedding")
def _embedding(
    g: Graph, x: Term, weight: Term, /, padding_idx: Any, sparse: bool, scale_grad_by_freq: bool
) -> Any:
    rows = g.Gather(weight, x)
    if padding_idx is None:
        return rows
    return g.where(g.Equal(x, padding_idx % weight.shape[0]).unsqueeze(-1), 0, rows)


@rule("F.one_hot")
def _one_hot(g: Graph, x: Term, num_classes: Any, /) -> Any:
    x, (count,) = _positions(g, x), g.ints(num_classes)
    count = x.reduce("Max", range(x.ndim)) + 1 if count == -1 else count
    return g.Equal(x.unsqueeze(-1), g.count(count)).astype(dtypes.FLOAT32)


@rule("F.sequence_mask")
def _sequence_mask(g: Graph, x: Term, /, maxlen: Any, dtype: Any) -> Any:
    x, (width,) = _positions(g, x), g.ints(-1 if maxlen is None else maxlen)
    width = x.reduce("Max", range(x.ndim)) if width == -1 else width
    return (g.count(width) < x.unsqueeze(-1)).astype(dtype)
