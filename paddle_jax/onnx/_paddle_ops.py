"""Rules for the ops that only Programs read from Paddle's own files have."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, Term, Unsupported, fixed_ints, merged_shape
from ._indexing import getitem, setitem
from ._layers import cell_scan, layer_norm
from ._lists import list_item
from ._reductions import topk
from ._shapes import full
from ._table import rule


@rule("paddle.shape32")
def _shape32(g: Graph, x: Term, /) -> Term:
    return g.vector(x.sizes()).astype(dtypes.INT32)


@rule("paddle.full_batch_size_like")
def _full_batch_size_like(
    g: Graph, x: Term, /, shape: list[Any], value: float, dtype: str, input_dim_idx: int, output_dim_idx: int
) -> Term:
    sizes = list(shape)
    sizes[output_dim_idx] = x.size(input_dim_idx)
    return full(g, sizes, value, dtype)


@rule("paddle.flatten_to_matrix")
def _flatten_to_matrix(g: Graph, x: Term, /, axis: int) -> Any:
    return g.Flatten(x, axis=axis)


@rule("paddle.flat_matmul")
def _flat_matmul(g: Graph, x: Term, y: Term, /, x_num_col_dims: int, y_num_col_dims: int) -> Any:
    product = g.Flatten(x, axis=x_num_col_dims) @ g.Flatten(y, axis=y_num_col_dims)
    return product.reshape(x.sizes()[:x_num_col_dims] + y.sizes()[y_num_col_dims:])


def _index(x: Term, axes: Sequence[int], starts: Any, ends: Any, steps: Any, dropped: Sequence[int]) -> Any:
    index: list[Any] = [slice(None)] * x.ndim
    strides = (1,) * len(axes) if steps is None else fixed_ints(steps)
    for axis, start, end, step in zip(axes, x.graph.ints(starts), x.graph.ints(ends), strides):
        index[axis] = start if axis in dropped else slice(start, None if step < 0 and end == -1 else end, step)
    return tuple(index)


@rule("paddle.slice")
def _slice(g: Graph, x: Any, starts: Any, ends: Any, steps: Any, /, axes: Any, decrease_axis: Any) -> Term:
    if type(x) is not Term:
        if not decrease_axis:
            raise Unsupported("of a list")
        return list_item(g, x, starts)
    return getitem(g, x, _index(x, axes, starts, ends, steps, decrease_axis))


@rule("paddle.with_slice")
def _with_slice(g: Graph, x: Term, values: Any, bounds: Any, axes: Any, dropped: Any, added: Any, /) -> Term:
    index, values = _index(x, axes, bounds[0], bounds[1], bounds[2], dropped), g.term(values)
    if added:
        values = values.expand(getitem(g, x, index).unsqueeze(*added).sizes()).squeeze(*added)
    return setitem(g, x, index, values)


@rule("paddle.select")
def _select(g: Graph, options: Sequence[Any], mask: Term, /) -> Term:
    """The options may differ in shape, so Where does not serve."""
    no, yes = (g.term(each) for each in options)
    branches = {}
    for name, value in (("then_branch", yes), ("else_branch", no)):
        with g.inside([]):
            branches[name] = g.subgraph([], [value])
    result = g.fresh("If", merged_shape(no.shape, yes.shape), yes.dtype)
    g.add_typed("If", [mask.astype(dtypes.BOOL)], [result], **branches)
    return result


@rule("paddle.cumsum")
def _cumsum(g: Graph, x: Term, axis: Any, /, flatten: bool, exclusive: bool, reverse: bool) -> Any:
    x, (axis,) = (x.reshape([-1]), (0,)) if flatten else (x, fixed_ints(-1 if axis is None else axis))
    return g.CumSum(x, np.int64(axis), exclusive=int(exclusive), reverse=int(reverse))


@rule("paddle.argsort")
def _argsort(g: Graph, x: Term, /, axis: int, descending: bool, stable: bool) -> Any:
    return topk(g, x, x.size(axis), axis, descending)


@rule("paddle.l2_normalize")
def _l2_normalize(g: Graph, x: Term, /, axis: int, epsilon: float) -> Any:
    length = g.Sqrt((x * x).reduce("Sum", [axis], True) + epsilon)
    return x / length, length


@rule("paddle.frobenius_norm")
def _frobenius_norm(g: Graph, x: Term, axis: Any, /, keep_dim: bool, reduce_all: bool) -> Any:
    return x.reduce("L2", (() if reduce_all else fixed_ints(axis)) or range(x.ndim), keep_dim)


@rule("paddle.layer_norm_from")
def _layer_norm_from(g: Graph, x: Term, axis: int, weight: Any, bias: Any, epsilon: float, /) -> Any:
    return layer_norm(g, x, x.sizes()[axis:], weight, bias, epsilon)


@rule("paddle.affine_channel")
def _affine_channel(g: Graph, x: Term, scale: Term, bias: Term, /, data_layout: str) -> Any:
    shape = [math.prod(scale.shape)] + [1] * (0 if data_layout == "NHWC" else x.ndim - 2)
    return x * scale.reshape(shape) + bias.reshape(shape)


@rule("paddle.recurrent")
def _recurrent(
    g: Graph, x: Term, starts: Any, weights: Any, lengths: Any, kind: str, directions: int, dropout: float,
    training: bool, /,
) -> list[Any]:  # fmt: skip
    if training and dropout:
        raise Unsupported("in training mode")
    half, ends = len(weights) // 2, []
    for first in range(0, half // 2, directions):
        outputs = []
        for cell in range(first, first + directions):
            own = [weights[start + 2 * cell + part] for start in (0, half) for part in (0, 1)]
            state = [getitem(g, each, cell) for each in starts]
            output, *end = cell_scan(g, x, state, own, lengths, kind, cell > first, True)
            outputs.append(output)
            ends.append([each.unsqueeze(0) for each in end])
        x = g.Concat(*outputs, axis=-1)
    return [x, None, *(g.Concat(*parts, axis=0) for parts in zip(*ends))]
