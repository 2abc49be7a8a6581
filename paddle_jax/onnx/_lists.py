"""Rules for tensor arrays, which become ONNX sequences."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, TensorList, Term
from ._table import rule


@rule("array_length")
def _length(g: Graph, items: TensorList) -> Term:
    items.length = g.vector([g.typed("SequenceLength", [items], g.constant(0, dtypes.INT64))])
    return items.length


@rule("array_read")
def _read(g: Graph, items: TensorList, index: Term) -> Any:
    return g.typed("SequenceAt", [items, g.term(*g.ints(index))], g.fresh("item", items.shape, items.dtype))


@rule("array_write_")
def _write(g: Graph, items: TensorList, x: Term, index: Term) -> Any:
    """Inserts `x`, then erases what it displaced, if anything."""
    if index is items.length:
        return g.typed("SequenceInsert", [items, x], items)
    position = g.term(*g.ints(index))
    longer = g.typed("SequenceInsert", [items, x, position], items)
    with g.nested():
        replaced = g.subgraph([], [g.typed("SequenceErase", [longer, position + 1], items)])
    with g.nested():
        appended = g.subgraph([], [longer])
    return g.typed("If", [position + 1 < _length(g, longer)], items, then_branch=replaced, else_branch=appended)


@rule("array_to_tensor")
def _joined(g: Graph, items: TensorList, axis: int, use_stack: bool) -> list[Any]:
    shape = list(items.shape)
    shape[axis : axis + (not use_stack)] = [-1]
    like = g.fresh("joined", shape, items.dtype)
    joined = g.typed("ConcatFromSequence", [items], like, axis=axis, new_axis=int(use_stack))

    def size(position: Term) -> Term:
        return g.term(1 if use_stack else _read(g, items, position).size(axis), np.int32)

    return [joined, g.mapped(g.ints(_length(g, items))[0], size)]
