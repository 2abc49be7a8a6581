"""Rules for creating, reshaping, joining and splitting tensors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._nests import leaves
from ._graph import Graph, Size, Term, known
from ._table import rule

# Slice bounds that lie beyond either end.
FIRST, LAST = -(2**63) + 1, 2**63 - 1
# A larger tensor of one value is expanded by the runtime.
_STORED_ELEMENTS = 1 << 16

rule("shape64")(lambda g, x: g.vector(x.sizes()))
rule("full_int_array")(lambda g, value: g.vector(value))
rule("full_with_tensor")(lambda g, value, shape: value.reshape([]).expand(shape))
rule("assign_value_")(lambda g, x, shape, values: g.constant(np.array(values, x.dtype).reshape(shape)))
rule("reshape")(lambda g, x, shape: x.reshape(shape))
rule("squeeze")(lambda g, x, axes: x.squeeze(*axes))
rule("unsqueeze")(lambda g, x, axes: x.unsqueeze(*axes))
rule("transpose")(lambda g, x, perm: x.transpose(perm))


@rule("full")
def full(g: Graph, shape: list[int], value: Any, dtype: Any) -> Term:
    item = g.constant(value, dtypes.as_numpy(dtype))
    if math.prod(shape) > _STORED_ELEMENTS:
        return item.expand(shape)
    result = g.constant(np.full(shape, item.data, item.dtype))
    result.narrow = item if shape else None
    return result


@rule("arange")
def _arange(g: Graph, *bounds: Any, dtype: str) -> Any:
    return g.Range(*(g.term(each, dtypes.as_numpy(dtype)) for each in bounds))


@rule("tril", upper=False)
@rule("triu", upper=True)
def triangle(g: Graph, x: Term, diagonal: int, upper: bool) -> Term:
    offsets = g.count(x.size(-1)) - g.count(x.size(-2)).unsqueeze(1)
    return g.where(offsets >= diagonal if upper else offsets <= diagonal, x, 0)


@rule("flatten")
def _flatten(g: Graph, x: Term, start_axis: int, stop_axis: int) -> Term:
    merged = x.shape[start_axis : stop_axis + 1]
    return x.reshape([*[0] * start_axis, -1 if -1 in merged else math.prod(merged), *x.sizes()[stop_axis + 1 :]])


@rule("expand")
def _expand(g: Graph, x: Term, shape: list[Size]) -> Term:
    # Paddle's -1 keeps an axis, as ONNX's 1 does.
    return x.expand([g.Abs(each) if isinstance(each, Term) else abs(each) for each in shape])


@rule("tile")
def _tile(g: Graph, x: Term, counts: list[Size]) -> Any:
    x, counts = x.unsqueeze(*range(len(counts) - x.ndim)), [1] * (x.ndim - len(counts)) + counts
    return g.Tile(x, counts, shape=[-1 if -1 in pair else math.prod(pair) for pair in zip(x.shape, known(counts))])


@rule("repeat_interleave_with_tensor_index")
def repeat_interleave(g: Graph, x: Term, repeats: Term, axis: int) -> Any:
    ends = g.CumSum(repeats.astype(dtypes.INT64).expand([x.size(axis)]), np.int64(0))
    passed = g.count(g.Gather(ends, np.int64(-1))).unsqueeze(1) >= ends
    return g.Gather(x, passed.astype(dtypes.INT64).reduce("Sum", [1]), axis=axis)


@rule("concat")
def _concat(g: Graph, parts: Sequence[Term], axis: int) -> Any:
    if all(each.ndim == 1 and each.dtype.kind == "i" and 0 < each.shape[0] <= 8 for each in parts):
        return g.vector(g.ints(parts))
    return g.Concat(*parts, axis=axis)


@rule("stack")
def _stack(g: Graph, parts: Sequence[Term], axis: int) -> Any:
    if all(not each.ndim and each.dtype.kind == "i" for each in parts):
        return g.vector(g.ints(parts))
    return g.Concat(*(each.unsqueeze(axis) for each in parts), axis=axis)


@rule("split_with_num")
def _split_evenly(g: Graph, x: Term, axis: int, num: int) -> Any:
    return g.Split(x, axis=axis, outputs=num)


@rule("split")
def _split(g: Graph, x: Term, sizes: list[Size], axis: int) -> list[Term]:
    parts = list(leaves(g.Split(x, sizes, axis=axis, outputs=len(sizes), shape=x.shape)))
    for part, size in zip(parts, known(sizes)):
        part.shape = (*x.shape[:axis], size, *x.shape[axis + 1 :])
    return parts


@rule("flip")
def _flip(g: Graph, x: Term, axis: list[int]) -> Term:
    for each in axis:
        x = x.cut(x.axis(each), -1, FIRST, -1)
    return x


@rule("roll")
def _roll(g: Graph, x: Term, shifts: list[Size], axis: list[int]) -> Term:
    if not axis:
        return _roll(g, x.reshape([-1]), shifts, [0]).reshape(x.sizes())
    for shift, each in zip(shifts, axis):
        x = g.Gather(x, (g.count(x.size(each)) - shift) % x.size(each), axis=each, shape=x.shape)
    return x
