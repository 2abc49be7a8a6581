"""Rules for the tensor arrays of Paddle's own files, which become ONNX sequences.

One that depends on no input is still a TensorArray. While that is empty, the type of its elements is not known.
"""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from .._core import dtypes
from ..static._paddle_graphs._array_rules import TensorArray
from ._graph import Graph, TensorList, Term, Unsupported, merged_shape
from ._table import rule


def _elements(g: Graph, value: Any) -> list[Term]:
    """Terms that have the types of the elements of a list, or of one tensor."""
    return [g.constant(each.numpy()) for each in value.items] if isinstance(value, TensorArray) else [value]


def common_list(g: Graph, stem: str, *values: Any) -> Any:
    """A new TensorList that can hold the elements of all `values`; an empty TensorArray if there are none."""
    elements = [each for value in values for each in _elements(g, value)]
    if not elements:
        return TensorArray()
    shape = functools.reduce(merged_shape, [each.shape for each in elements])
    return TensorList(g, g.fresh(stem, shape, elements[0].dtype).name, shape, elements[0].dtype)


def as_list(g: Graph, value: Any, like: Term) -> TensorList:
    return value if isinstance(value, TensorList) else g.listed([] if value is None else _elements(g, value), like)


def _filled(g: Graph, value: Any) -> TensorList:
    if not isinstance(like := common_list(g, "list", value), TensorList):
        raise Unsupported("on a list that may be empty")
    return as_list(g, value, like)


def _length(g: Graph, items: TensorList) -> Term:
    return g.typed("SequenceLength", [items], g.constant(0, dtypes.INT64))  # type: ignore[no-any-return]


@rule("paddle.array_length")
def _array_length(g: Graph, items: TensorList, /) -> Term:
    return _length(g, items).unsqueeze(0)


@rule("paddle.array_read paddle.array_item")
def list_item(g: Graph, value: Any, index: Any, /) -> Term:
    items = _filled(g, value)
    like = g.fresh("item", items.shape, items.dtype)
    return g.typed("SequenceAt", [items, g.term(*g.ints(index))], like)  # type: ignore[no-any-return]


@rule("paddle.array_write")
def _array_write(g: Graph, value: Any, x: Term, index: Any, /) -> TensorList:
    """Inserts `x`, then erases what it displaced, if anything."""
    like, position = common_list(g, "list", value, x), g.term(*g.ints(index))
    longer = g.typed("SequenceInsert", [as_list(g, value, like), x, position], like)
    with g.inside([]):
        replaced = g.subgraph([], [g.typed("SequenceErase", [longer, position + 1], like)])
    with g.inside([]):
        appended = g.subgraph([], [longer])
    has_displaced = position + 1 < _length(g, longer)
    return g.typed("If", [has_displaced], like, then_branch=replaced, else_branch=appended)  # type: ignore[no-any-return]


@rule("paddle.array_to_tensor")
def _array_to_tensor(g: Graph, value: Any, /, axis: int, use_stack: bool) -> list[Any]:
    items = _filled(g, value)
    shape, axis = list(items.shape), axis % (items.ndim + use_stack)
    shape[axis : axis + (not use_stack)] = [-1]
    like = g.fresh("joined", shape, items.dtype)
    joined = g.typed("ConcatFromSequence", [items], like, axis=axis, new_axis=int(use_stack))
    size = 1 if use_stack else items.shape[axis]
    return [joined, None if size < 0 else g.constant(np.int32(size)).expand([_length(g, items)])]
