"""Rules for shapes, indexing and the ops whose results have sizes that depend on values."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import BOOL, INT64, as_numpy
from ..._core.ir import dim
from ..._core.ir.dim import Dim, Size
from . import control_flow
from .builder import END, Builder, Term, Type, is_fixed, replaced
from .primitives import padded, take_along
from .rules import call_rule, ints, need, number, op_rule

op_rule("_reshape")(lambda g, x, shape: x.reshape(shape))
op_rule("_transpose")(lambda g, x, order: x.transpose(order))
op_rule("_expand")(lambda g, x, shape: x.expand(shape))
call_rule("shape")(lambda g, x, /: g.sizes(x.shape))
call_rule("numel")(lambda g, x, /: g.size(x.size))
call_rule("is_empty")(lambda g, x, /: g.binary("equal", g.size(x.size), 0))
call_rule("paddle.shape32")(lambda g, x, /: g.sizes(x.shape).astype("int32"))


@op_rule("_concat", name="concatenate")
@op_rule("_stack", name="stack")
def _join(g: Builder, x: list[Term], axis: int, name: str) -> Term:
    is_known = all(each.sizes is not None or each.data is not None for each in x)
    if is_known and any(each.data is None for each in x):
        return g.sizes(getattr(np, name)(list(map(g.sizes_in, x)), axis)).astype(x[0].dtype)
    return g.stack(x, axis % (x[0].ndim + 1)) if name == "stack" else g.concat(x, axis % x[0].ndim)


@op_rule("_unstack")
def _unstack(g: Builder, x: Term, axis: int) -> list[Term]:
    need(type(count := x.shape[axis]) is int)
    return [x.item(axis, index) for index in range(count)]


def _is_size(size: Size) -> bool:
    return dim.at_least(size, 0)


@call_rule("reshape")
def _reshape(g: Builder, x: Term, shape: Any) -> Any:
    """Paddle's op reads 0 and -1 itself, so a size that may be either is passed on."""
    given = ints(g, shape)
    need(not any(dim.same(n, 0) for n in x.shape))
    if any(dim.same(n, 0) and not x.zero_keeps(i) for i, n in enumerate(given)):
        like = Type([n if _is_size(n) and not dim.same(n, 0) else None for n in given], x.dtype)
        return g.op("reshape", x, given, like=like)
    sizes = [x.shape[i] if dim.same(n, 0) and i < x.ndim else n for i, n in enumerate(given)]
    if all(map(_is_size, sizes)):
        return x.reshape(sizes)
    others = [n for n in sizes if not dim.same(n, -1)]
    rest = x.size // math.prod(others) if all(map(_is_size, others)) else None
    like = Type([n if _is_size(n) else rest if dim.same(n, -1) else None for n in sizes], x.dtype)
    if x.sizes is not None and is_fixed(like.shape):
        return x.reshape(like.shape)
    return g.op("reshape", x, x.abridged(given), like=like)


@call_rule("flatten")
def _flatten(g: Builder, x: Term, start_axis: int, stop_axis: int) -> Any:
    need(x.ndim and x.sizes is None)
    first, last = start_axis % x.ndim, stop_axis % x.ndim
    shape = (*x.shape[:first], math.prod(x.shape[first : last + 1]), *x.shape[last + 1 :])
    return g.op("flatten", x, start_axis=first, stop_axis=last, like=Type(shape, x.dtype))


@call_rule("squeeze")
def _squeeze(g: Builder, x: Term, axis: Any) -> Term:
    """A free axis is expected to be 1 if it is named, and else not to be. The op itself does what it finds."""
    need(x.ndim and x.sizes is None and is_fixed(axes := [] if axis is None else ints(g, axis)))
    if not axes:
        need(not g.is_frozen and not is_fixed(x.shape))
        return g.op("squeeze", x, [], like=Type([n for n in x.shape if not dim.same(n, 1)], x.dtype))
    return x.squeeze(*sorted({i % x.ndim for i in axes if isinstance(x.shape[i], Dim) or x.shape[i] == 1}))


@call_rule("squeeze_exactly")
def _squeeze_exactly(g: Builder, x: Term, axes: Sequence[int], rank: int, where: str) -> Term:
    """It fails in a run where `squeeze` would give another rank. An `assert` would shut out paddle2onnx."""
    if axes:
        named = {axis % x.ndim for axis in axes}
        sizes = [n for i, n in enumerate(x.shape) if i not in named or (type(n) is int and n != 1)]
        return g.op("reshape", x, x.abridged(sizes), like=Type(sizes, x.dtype))
    if not g.is_frozen:
        return g.op("transpose", _squeeze(g, x, None), perm=list(range(rank)))
    for size in (n for n in x.shape if isinstance(n, Dim)):
        control_flow.require(g, g.binary("not_equal", g.size(size), 1))
    return x.squeeze(*(axis for axis, n in enumerate(x.shape) if dim.same(n, 1)))


@call_rule("unsqueeze")
def _unsqueeze(g: Builder, x: Term, axis: Any) -> Term:
    need(is_fixed(axes := ints(g, axis)))
    for each in axes:
        x = x.unsqueeze(each % (x.ndim + 1))
    return x


@call_rule("expand broadcast_to")
def _expand(g: Builder, x: Term, shape: Any) -> Any:
    given = ints(g, shape)
    sizes = [x.shape[i - len(given)] if dim.same(n, -1) else n for i, n in enumerate(given)]
    if all(map(_is_size, sizes)):
        return x.expand(sizes)
    return g.op("expand", x, given, like=Type([n if _is_size(n) else None for n in sizes], x.dtype))


call_rule("expand_as")(lambda g, x, y: x.expand(y.shape))
call_rule("broadcast_tensors")(lambda g, tensors, /: g.alike(*tensors))


@op_rule("tile")
def _tile(g: Builder, x: Term, repeat_times: Any) -> Any:
    need(repeat_times and not any(dim.same(n, 0) for n in (*repeat_times, *x.shape)))
    pairs = itertools.zip_longest(x.shape[::-1], repeat_times[::-1], fillvalue=1)
    return g.op("tile", x, repeat_times, like=Type([m * dim.maximum(n, 0) for m, n in pairs][::-1], x.dtype))


@op_rule("_split")
def _split(g: Builder, x: Term, sizes: Any, axis: int) -> Any:
    need(not any(dim.same(n, 0) for n in (*sizes, *x.shape)))
    like = [[Type(replaced(x.shape, axis, size), x.dtype) for size in sizes]]
    if all(dim.same(size, sizes[0]) for size in sizes):
        return g.op("split_with_num", x, axis, num=len(sizes), like=like)[0]
    return g.op("split", x, sizes, axis, like=like)[0]


@call_rule("split chunk")
def _split_evenly(g: Builder, x: Term, count: Any, /, axis: Any) -> Any:
    need(type(count) is int and type(axis) is int)
    return _split(g, x, [x.shape[axis] // count] * count, axis % x.ndim)


@op_rule("_roll")
def _roll(g: Builder, x: Term, shifts: Term, axes: Any) -> Any:
    need(x.ndim)
    return g.op("roll", x, ints(g, shifts), axis=list(axes or ()))


@op_rule("_pad")
def pad(g: Builder, x: Term, widths: Any, mode: str, value: Any) -> Any:
    flat, value = [each for pair in widths for each in pair], number(value)
    if mode == "constant":
        if is_fixed(flat) and min(flat, default=-1) >= 0 and isinstance(value, int | float) and x.ndim <= 6:
            like = Type([size + sum(pair) for size, pair in zip(x.shape, widths)], x.dtype)
            return g.op("pad", x, float(value), paddings=flat, like=like)
        for axis, pair in enumerate(widths):
            x = padded(g, x, g.term(value, x.dtype), axis, *pair)
        return x
    need(not any(type(each) is int and each < 0 for each in flat))
    is_last = not all(dim.same(each, 0) for each in widths[1])
    added = range(2 - is_last, 7 - is_last - x.ndim)
    widths = [*widths[: 2 - is_last], *[(0, 0)] * len(added), *widths[2 - is_last :]]
    x = x.unsqueeze(*added)
    like = Type([size + sum(pair) for size, pair in zip(x.shape, widths)], x.dtype)
    edges = [each for pair in widths[2 - is_last : 5 - is_last][::-1] for each in pair]
    return g.op("pad3d", x, edges, mode=mode, data_format="NDHWC" if is_last else "NCDHW", like=like).squeeze(
        *added
    )


@op_rule("_take_along")
def _take_along(g: Builder, x: Term, index: Term, axis: int, broadcast: bool) -> Term:
    need(x.ndim and not any(dim.same(n, 0) for n in index.shape))
    axis %= x.ndim
    if broadcast:
        others = g.alike(x.cut(axis, 0, 1), index.cut(axis, 0, 1))[0].shape
        x, index = (each.expand(replaced(others, axis, each.shape[axis])) for each in (x, index))
    return take_along(g, x, _wrapped(g, index, x.shape[axis]), axis)


@op_rule("_diagonal")
def _diagonal(g: Builder, x: Term, offset: int, axis1: int, axis2: int) -> Term:
    count = dim.maximum(dim.minimum(x.shape[axis1] + min(offset, 0), x.shape[axis2] - max(offset, 0)), 0)
    shape = [n for axis, n in enumerate(x.shape) if axis not in (axis1 % x.ndim, axis2 % x.ndim)]
    need(not dim.same(x.size * count, 0))
    return g.op("diagonal", x, offset=offset, axis1=axis1, axis2=axis2, like=Type([*shape, count], x.dtype))


@op_rule("_take_flat")
def _take_flat(g: Builder, x: Term, index: Term, mode: str) -> Term:
    index = index.astype(INT64)
    index = index % x.size if mode == "wrap" else g.binary("minimum", g.binary("maximum", index, 0), x.size - 1)
    return g.take(x.reshape([x.size]), index, 0)


@op_rule("_put_along")
def _put_along(
    g: Builder, x: Term, positions: Term, values: Term, axis: int, how: str, include_self: bool
) -> Term:
    need(x.ndim and include_self and how in ("set", "add") and not dim.same(positions.size, 0))
    operands = _wrapped(g, positions, x.shape[axis]), values.expand(positions.shape)
    return g.op("put_along_axis", x, *operands, axis=axis, reduce=how.replace("set", "assign"))


@op_rule("_one_hot")
def _one_hot(g: Builder, x: Term, num_classes: Any) -> Any:
    return g.op("one_hot", x, num_classes, like=Type((*x.shape, num_classes), as_numpy("float32")))


@call_rule("F.one_hot")
def _one_hot_of_any_width(g: Builder, x: Term, num_classes: Any) -> Any:
    (width,) = ints(g, num_classes)
    return _one_hot(
        g, x, g.symbol(x.astype(INT64).reduce("max", range(x.ndim)), 0) + 1 if dim.same(width, -1) else width
    )


@call_rule("F.sequence_mask")
def _sequence_mask(g: Builder, x: Term, maxlen: Any, dtype: Any) -> Term:
    (width,) = [-1] if maxlen is None else ints(g, maxlen)
    x = x.astype(INT64)
    if type(width) is int and width < 0:
        width = g.symbol(x.reduce("max", range(x.ndim)), 0)
    return (g.arange(width) < x.unsqueeze(x.ndim)).astype(as_numpy(dtype))


# Indexing


def _wrapped(g: Builder, index: Term, size: Size) -> Term:
    """Indices that count from the front."""
    index = index.astype(INT64)
    if index.data is not None and (index.data >= 0).all():
        return index
    return index + (index < 0).astype(INT64) * size


def _bound(given: Size, size: Size) -> Size | None:
    if dim.at_least(given, 0):
        return dim.minimum(given, size)
    return dim.maximum(given + size, 0) if dim.at_least(-1, given) else None


def _sliced(g: Builder, x: Term, axis: int, item: slice) -> Term:
    start, end, step = (each if each is None else ints(g, each)[0] for each in (item.start, item.stop, item.step))
    step, size = 1 if step is None else step, x.shape[axis]
    if type(step) is not int:
        need(_is_size(step), "a step whose sign only a run can tell")
        x = _sliced(g, x, axis, slice(start, end))
        return g.take(x, g.arange((x.shape[axis] + step - 1) // step) * step, axis)
    if step < 0:
        x, step = x.flip(axis), -step
        start, end = (each if each is None else -1 - each for each in (start, end))
    start, end = (min(each, END) if type(each) is int else each for each in (start, end))
    first, last = _bound(0 if start is None else start, size), size if end is None else _bound(end, size)
    if first is not None and last is not None:
        count = dim.maximum((last - first + step - 1) // step, 0)
        if is_fixed([count, size]) or dim.same(count, size):
            return x.cut(axis, first, dim.maximum(first, last), step)
    like = Type(replaced(x.shape, axis, None if first is None or last is None else count), x.dtype)
    bounds = [0 if start is None else start], [END if end is None else end]
    if step == 1:
        return g.op("slice", x, *bounds, axes=[axis], infer_flags=[1], decrease_axis=[], like=like)
    x = x if start is None and end is None else _sliced(g, x, axis, slice(start, end))
    like = Type(replaced(x.shape, axis, (x.shape[axis] + step - 1) // step), x.dtype)
    return g.op("strided_slice", x, [0], [END], [step], axes=[axis], like=like)


def _nonzero(g: Builder, x: Term) -> Term:
    return g.op("nonzero", x, like=Type([None, x.ndim], INT64))


@op_rule("_take")
def _take_along_one(g: Builder, x: Term, index: Term, axis: int) -> Term:
    return g.take(x, _wrapped(g, index, x.shape[axis]), axis)


@op_rule("_take_by_arrays")
def _take(g: Builder, x: Term, indices: list[Term], axes: Sequence[int]) -> Term:
    picks, axes = [_wrapped(g, each, x.shape[at]) for each, at in zip(indices, axes)], list(axes)
    if len(picks) == 1:
        return g.take(x, picks[0], axes[0])
    index = g.stack(picks := g.alike(*picks), picks[0].ndim)
    others, rank = [at for at in range(x.ndim) if at not in axes], picks[0].ndim
    like = Type((*picks[0].shape, *(x.shape[at] for at in others)), x.dtype)
    result = g.op("gather_nd", x.transpose(axes + others), index, like=like)
    before = axes[0] if axes[-1] - axes[0] + 1 == len(axes) else 0
    return result.transpose([*range(rank, rank + before), *range(rank), *range(rank + before, result.ndim)])


def _items(g: Builder, x: Term, index: Any) -> list[Any]:
    """With no Ellipsis, and with Terms for lists and arrays."""
    items = list(index) if type(index) is tuple else [index]
    for at, item in enumerate(items):
        if isinstance(item, list | tuple) and any(isinstance(each, Term | Dim) for each in item):
            items[at] = g.stack([g.term(each, INT64).reshape([]) for each in item], 0)
        elif isinstance(item, list | tuple | range | np.ndarray | np.generic | bool):
            item = np.asarray(item, None if np.size(item) else INT64)
            items[at] = int(item) if not item.ndim and item.dtype != BOOL else g.constant(item)
        elif isinstance(item, Term) and not item.ndim and item.dtype != BOOL:
            items[at] = number(item)
    used = sum(each.ndim if _is_mask(each) else each is not None and each is not ... for each in items)
    at = next((at for at, each in enumerate(items) if each is ...), len(items))
    return [*items[:at], *[slice(None)] * (x.ndim - used), *items[at + 1 :]]


def _is_mask(item: Any) -> bool:
    return isinstance(item, Term) and item.dtype == BOOL


@call_rule("Tensor.__getitem__")
def getitem(g: Builder, x: Term, index: Any, /) -> Term:
    """Integers and slices first, then the tensors that pick from what they leave."""
    items = _items(g, x, index)
    if x.sizes is not None and x.ndim == len(items) == 1:
        (item,) = items
        parts = [item.start, item.stop, item.step] if type(item) is slice else [item]
        if all(type(each) in (int, type(None)) for each in parts):
            return g.sizes(x.sizes[item]).astype(x.dtype)
    axis, picks, axes = 0, list[Term](), list[int]()
    for item in items:
        if item is None or (_is_mask(item) and not item.ndim):
            x = x.unsqueeze(axis)
        if item is None or type(item) is slice:
            x, axis = x if item is None else _sliced(g, x, axis, item), axis + 1
        elif _is_mask(item):
            found = _nonzero(g, item if item.ndim else item.reshape([1]))
            picks += [found.item(1, column) for column in range(max(item.ndim, 1))]
            axes += range(axis, axis := axis + max(item.ndim, 1))
        elif isinstance(item, Term) and item.ndim:
            picks.append(item)
            axes.append(axis)
            axis += 1
        elif type(item) is int:
            x = x.item(axis, item)
        else:
            x = g.take(x, _wrapped(g, g.term(item), x.shape[axis]), axis)
    return _take(g, x, picks, axes) if picks else x


def _is_filled(count: Size) -> bool:
    """Whether it is 1 or more, unless some tensor is empty."""
    return dim.at_least(dim.evaluate(count, {each: each + 1 for each in dim.symbols(count)}), 1)


def _between(g: Builder, x: Term, axis: int, start: Size, end: Size) -> Term:
    """A mask of the positions that a slice of one axis takes."""
    first, last = (g.size(n) + (g.size(n) < 0).astype(INT64) * x.shape[axis] for n in (start, end))
    positions = g.arange(x.shape[axis], axis, x.ndim)
    return (positions >= first) & (positions < last)


def setitem(g: Builder, x: Term, index: Any, value: Any) -> Term:
    """`x` with `value` at `index`."""
    need(not isinstance(value, list | tuple) or not any(isinstance(each, Term | Dim) for each in value))
    items, value = _items(g, x, index), g.term(value, x.dtype)

    def fitted(shape: Sequence[Size]) -> Term:
        return value.squeeze(*range(value.ndim - len(shape))).expand(shape)

    if items and _is_mask(items[0]) and dim.same(value.size, 1) and all(_is_whole(each) for each in items[1:]):
        return g.typed(g.where(items[0].unsqueeze(*range(items[0].ndim, x.ndim)), value.reshape([]), x), x.shape)
    if all(type(each) is int or (type(each) is slice and each.step is None) for each in items):
        shape = getitem(g, x, tuple(items)).shape
        axes = [axis for axis, each in enumerate(items) if not _is_whole(each)]
        if not axes or any(dim.same(n, 0) for n in shape):
            return x if axes else fitted(shape)
        cuts = [
            each if type(each) is slice else slice(each, each + 1 or END) for each in map(items.__getitem__, axes)
        ]
        starts = ints(g, [0 if each.start is None else each.start for each in cuts])
        ends = ints(g, [END if each.stop is None else each.stop for each in cuts])
        counts = [n for n, each in zip(shape, (n for n in items if type(n) is slice)) if not _is_whole(each)]
        if dim.same(value.size, 1) and not g.is_frozen and not all(map(_is_filled, counts)):
            # Paddle's op fails on an empty slice.
            masks = (_between(g, x, *each) for each in zip(axes, starts, ends))
            return g.typed(g.where(functools.reduce(operator.and_, masks), value.reshape([]), x), x.shape)
        block = fitted(shape).unsqueeze(*(axis for axis, each in enumerate(items) if type(each) is int))
        places: Any = {"axes": axes, "decrease_axes": [], "none_axes": []}
        return g.op("set_value_with_tensor", x, block, starts, ends, [1] * len(axes), **places)
    positions = getitem(g, g.arange(x.size).reshape(x.shape), tuple(items))
    parts = [each.reshape([each.size]) for each in (x, positions, fitted(positions.shape))]
    return g.op("scatter", *parts).reshape(x.shape)


@call_rule("index_put")
def _index_put(g: Builder, x: Term, indices: Any, value: Any, accumulate: bool) -> Term:
    """With masks, whose values the call would read."""
    index = (indices,) if isinstance(indices, Term) else tuple(indices)
    need(any(map(_is_mask, index)))
    if not accumulate:
        return setitem(g, x, index, value)
    positions = getitem(g, g.arange(x.size).reshape(x.shape), index)
    updates = g.term(value, x.dtype).expand(positions.shape).reshape([positions.size])
    return g.op("scatter_nd_add", x.reshape([x.size]), positions.reshape([positions.size, 1]), updates).reshape(
        x.shape
    )


def _is_whole(item: Any) -> bool:
    return type(item) is slice and item.start is None and item.stop is None and item.step is None


@call_rule("slice strided_slice")
def _slice(g: Builder, x: Term, axes: Any, starts: Any, ends: Any, /, strides: Any = None) -> Term:
    index, axes = [slice(None)] * x.ndim, ints(g, axes)
    steps = [1] * len(axes) if strides is None else ints(g, strides)
    need(x.ndim)
    for axis, *bounds in zip(axes, ints(g, starts), ints(g, ends), steps, strict=True):
        index[axis] = slice(*bounds)
    return getitem(g, x, tuple(index))


@call_rule("paddle.slice")
def _paddles_slice(g: Builder, x: Term, starts: Any, ends: Any, steps: Any, axes: Any, decrease_axis: Any) -> Term:
    index: list[Any] = [slice(None)] * x.ndim
    for axis, start, end, step in zip(axes, ints(g, starts), ints(g, ends), ints(g, steps or [1] * len(axes))):
        is_open = type(step) is int and step < 0 and dim.same(end, -1)
        index[axis] = start if axis in decrease_axis else slice(start, None if is_open else end, step)
    return getitem(g, x, tuple(index))


@op_rule("_gather_nd")
def _gather_nd(g: Builder, x: Term, index: Term) -> Any:
    need(type(depth := index.shape[-1]) is int and depth)
    return g.op("gather_nd", x, index, like=Type(index.shape[:-1] + x.shape[depth:], x.dtype))


# Sizes that depend on values


@call_rule("nonzero argwhere")
def _find_nonzero(g: Builder, x: Term, /, as_tuple: bool = False) -> Any:
    found = _nonzero(g, x)
    return tuple(found.item(1, axis) for axis in range(x.ndim)) if as_tuple else found


@call_rule("where")
def _where_true(g: Builder, condition: Term) -> Any:
    return _find_nonzero(g, condition, True)


@call_rule("masked_select")
def _masked_select(g: Builder, x: Term, mask: Term) -> Any:
    return g.op("masked_select", *g.alike(x, mask), like=Type([None], x.dtype))


@call_rule("unique", kind="unique")
@call_rule("unique_consecutive", kind="unique_consecutive")
def _unique(g: Builder, x: Term, axis: Any, dtype: Any, kind: str, sorted: bool = True, **wanted: bool) -> Any:
    x, dtype = x.reshape([x.size]) if axis is None else x, as_numpy(dtype)
    axis = 0 if axis is None else axis % x.ndim
    like = [Type(replaced(x.shape, axis, None), x.dtype)]
    like += [Type([x.shape[axis] if name == "return_inverse" else None], INT64) for name in wanted]
    options = dict.fromkeys(wanted, True) | ({"is_sorted": True} if kind == "unique" else {})
    values, *extras = g.op(kind, x, axis=[axis] * (x.ndim > 1), dtype="int64", like=like, **options)
    if kind == "unique" and x.ndim > 1 and not g.is_frozen:  # along an axis, Paddle names any one of equal slices
        last, places = g.size(x.shape[axis]).expand([values.shape[axis]]), g.arange(x.shape[axis])
        extras[0] = g.op("put_along_axis", last, extras[1], places, axis=0, reduce="amin")
    chosen = [each.astype(dtype) for each in itertools.compress(extras, wanted.values())]
    return (values, *chosen) if chosen else values


@call_rule("bincount")
def _bincount(g: Builder, x: Term, weights: Any, minlength: Any) -> Any:
    dtype = INT64 if weights is None else as_numpy("float32" if weights.dtype.name == "float32" else "float64")
    weights = weights and weights.astype(dtype)
    return g.op("bincount", x.astype(INT64), weights, *ints(g, minlength), like=Type([None], dtype))


@call_rule("repeat_interleave")
def _repeat_interleave(g: Builder, x: Term, repeats: Any, axis: Any, output_size: Any) -> Any:
    x, axis = (x.reshape([x.size]), 0) if axis is None else (x, axis % x.ndim)
    need(isinstance(repeats, Term) and not dim.same(repeats.size, 1))
    like = Type(replaced(x.shape, axis, None), x.dtype)
    return g.op("repeat_interleave_with_tensor_index", x, repeats, axis=axis, like=like)


@call_rule("combinations")
def _combinations(g: Builder, x: Term, r: int, with_replacement: bool) -> Term:
    """From a table of all `r`-tuples, which is up to `r!` times as large as the result."""
    need(x.ndim == 1 and not is_fixed(x.shape) and r in (1, 2, 3))
    places = [g.arange(x.shape[0], axis, r) for axis in range(r)]
    ascents = [a <= b if with_replacement else a < b for a, b in itertools.pairwise(places)]
    return g.take(x, _nonzero(g, functools.reduce(Term.__and__, ascents)), 0) if ascents else x.unsqueeze(1)


@op_rule("pdist")
def _pair_distances(g: Builder, x: Term, p: float) -> Term:
    pairs = _nonzero(g, g.arange(x.shape[0], 0, 2) < g.arange(x.shape[0]))
    gaps = g.take(x, pairs.item(1, 0), 0) - g.take(x, pairs.item(1, 1), 0)
    return g.op("p_norm", gaps, porder=p, axis=-1, epsilon=0.0, like=Type(pairs.shape[:1], x.dtype))


@call_rule("geometric.segment_sum", kind="SUM")
@call_rule("geometric.segment_mean", kind="MEAN")
@call_rule("geometric.segment_max", kind="MAX")
@call_rule("geometric.segment_min", kind="MIN")
def _segments(g: Builder, data: Term, segment_ids: Term, kind: str) -> Term:
    return g.op(
        "segment_pool", data, segment_ids, pooltype=kind, like=Type(replaced(data.shape, 0, None), data.dtype)
    )


@op_rule("reduce_as")
def _reduce_as(g: Builder, x: Term, target: Term) -> Term:
    """Which axes are summed depends on which free sizes are 1."""
    need(x.dtype.kind in "fc" or x.dtype == INT64)
    return g.op("reduce_as", x, target.astype(x.dtype), like=Type(target.shape, x.dtype))
