"""Rules for reductions, sorting and products."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, Size, Term, fixed, known
from ._table import rule

for _kind in ("Sum", "Mean", "Max", "Min", "Prod"):
    rule(_kind.lower(), kind=_kind)(
        lambda g, x, axes, kind, keepdim, reduce_all=False: x.reduce(
            kind, range(x.ndim) if reduce_all else axes, keepdim
        )
    )


@rule("any")
def _any(g: Graph, x: Term, axis: list[int], keepdim: bool) -> Any:
    return x.astype(dtypes.INT64).reduce("Sum", axis, keepdim) > 0


@rule("all")
def _all(g: Graph, x: Term, axis: list[int], keepdim: bool) -> Any:
    return g.Not(_any(g, g.Not(x), axis, keepdim))


@rule("argmax", kind="ArgMax")
@rule("argmin", kind="ArgMin")
def _extreme_index(g: Graph, x: Term, axis: int, kind: str, keepdims: bool) -> Any:
    return g.node(kind, x, axis=x.axis(axis), keepdims=int(keepdims))


@rule("cumsum")
def _cumsum(g: Graph, x: Term, axis: int) -> Any:
    return g.CumSum(x, np.int64(fixed(axis)))


@rule("topk")
def topk(g: Graph, x: Term, k: Size, axis: int = -1, largest: bool = True) -> Any:
    axis, count = x.axis(axis), g.ints(k)
    shape = (*x.shape[:axis], *known(count), *x.shape[axis + 1 :])
    return g.TopK(x, count, axis=axis, largest=int(largest), outputs=2, shape=shape)


@rule("argsort")
def _argsort(g: Graph, x: Term, axis: int, descending: bool) -> Any:
    return topk(g, x, x.size(axis), axis, descending)


@rule("matmul")
def matmul(g: Graph, x: Term, y: Term, transpose_x: bool, transpose_y: bool) -> Any:
    return (x.moveaxis(-1, -2) if transpose_x else x) @ (y.moveaxis(-1, -2) if transpose_y else y)
