"""Rules for reductions, sorting and products."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._core import dtypes
from ..static._program import leaves
from ._elementwise import floating, promoted
from ._graph import Graph, Term, Unsupported, fixed, fixed_ints, known
from ._table import rule


def _axes(x: Term, axis: Any) -> list[int]:
    given = () if axis is None or not x.ndim else fixed_ints(axis)
    return [x.axis(each) for each in given] or list(range(x.ndim))


def _summable(x: Term, dtype: Any) -> Term:
    if dtype is not None:
        return x.astype(dtype)
    return x if x.dtype in dtypes.INEXACT else x.astype(dtypes.INT64)


@rule("sum")
def _sum(g: Graph, x: Term, /, axis: Any, dtype: Any, keepdim: Any) -> Any:
    if isinstance(dtype, bool):
        dtype, keepdim = keepdim or None, dtype
    return _summable(x, dtype).reduce("Sum", _axes(x, axis), keepdim)


@rule("mean", kind="Mean")
@rule("prod", kind="Prod")
@rule("max amax", kind="Max")
@rule("min amin", kind="Min")
@rule("logsumexp", kind="LogSumExp")
def _reduce(g: Graph, x: Term, /, kind: str, axis: Any, keepdim: bool, dtype: Any = None) -> Any:
    x = floating(x) if kind == "LogSumExp" or (kind == "Mean" and x.dtype == dtypes.BOOL) else x
    return g.term(x, dtype).reduce(kind, _axes(x, axis), keepdim)


@rule("any")
def _any(g: Graph, x: Term, /, axis: Any, keepdim: bool) -> Any:
    return _sum(g, x.astype(dtypes.BOOL), axis, None, keepdim) > 0


@rule("all")
def _all(g: Graph, x: Term, /, axis: Any, keepdim: bool) -> Any:
    return g.Not(_any(g, g.Not(x.astype(dtypes.BOOL)), axis, keepdim))


@rule("var")
def _var(g: Graph, x: Term, /, axis: Any, unbiased: Any, keepdim: bool, correction: float = 1) -> Any:
    axes = _axes(x, axis)
    centred, count = x - x.reduce("Mean", axes, True), math.prod(x.size(each) for each in axes)  # type: ignore[misc]
    freedom = g.Relu(g.term(count, x.dtype) - (correction if unbiased is None else int(unbiased)))
    return (centred * centred).reduce("Sum", axes, keepdim) / freedom


@rule("std")
def _std(g: Graph, x: Term, /, axis: Any, unbiased: Any, keepdim: bool) -> Any:
    return g.Sqrt(_var(g, x, axis, unbiased, keepdim))


@rule("linalg.vector_norm")
def _vector_norm(g: Graph, x: Term, /, p: float, axis: Any, keepdim: bool) -> Any:
    axes = _axes(x, axis)
    if p in (1, 2):
        return x.reduce(f"L{int(p)}", axes, keepdim)
    if math.isinf(p):
        return g.Abs(x).reduce("Max" if p > 0 else "Min", axes, keepdim)
    if p == 0:
        return x.astype(dtypes.BOOL).astype(x.dtype).reduce("Sum", axes, keepdim)
    return g.Pow(g.Pow(g.Abs(x), p).reduce("Sum", axes, keepdim), 1 / p)


@rule("norm")
def _norm(g: Graph, x: Term, /, p: Any, axis: Any, keepdim: bool) -> Any:
    if p == "nuc" or (axis is not None and len(fixed_ints(axis)) == 2 and p != "fro"):
        raise Unsupported('as a matrix norm other than "fro"')
    return _vector_norm(g, x, 2 if p in (None, "fro") else p, axis, keepdim)


@rule("F.normalize")
def _normalize(g: Graph, x: Term, /, p: float, axis: int, epsilon: float) -> Any:
    return x / g.Max(_vector_norm(g, x, p, axis, True), epsilon)


@rule("F.cosine_similarity")
def _cosine_similarity(g: Graph, x: Term, y: Term, /, axis: int, eps: float) -> Any:
    x, y = x.expand(y.sizes()), y.expand(x.sizes())
    dot, xx, yy = ((a * b).reduce("Sum", [axis]) for a, b in ((x, y), (x, x), (y, y)))
    return dot / g.Sqrt(g.Max(xx * yy, eps * eps))


@rule("argmax", kind="ArgMax")
@rule("argmin", kind="ArgMin")
def _extreme_index(g: Graph, x: Term, /, kind: str, axis: Any, keepdim: bool, dtype: Any) -> Any:
    if axis is None:
        return g.node(kind, x.reshape([-1]), axis=0).reshape([1] * x.ndim if keepdim else []).astype(dtype)
    return g.node(kind, x, axis=x.axis(*fixed_ints(axis)), keepdims=int(keepdim)).astype(dtype)


@rule("cumsum")
def _cumsum(g: Graph, x: Term, /, axis: Any, dtype: Any) -> Any:
    x = _summable(x, dtype)
    return g.CumSum(x.reshape([-1]), np.int64(0)) if axis is None else g.CumSum(x, np.int64(fixed(axis)))


@rule("topk")
def topk(g: Graph, x: Term, k: Any, /, axis: Any, largest: bool, sorted: bool = True) -> Any:
    axis, count = x.axis(-1 if axis is None else axis), g.ints(k)
    shape = (*x.shape[:axis], *known(count), *x.shape[axis + 1 :])
    return g.TopK(x, count, axis=axis, largest=int(largest), outputs=2, shape=shape)


@rule("sort", result=0)
@rule("argsort", result=1)
def _sort(g: Graph, x: Term, /, result: int, axis: int, descending: bool, stable: bool) -> Any:
    return topk(g, x, x.size(axis), axis, descending)[result]


@rule("matmul mm bmm mv Tensor.__matmul__")
def _matmul(g: Graph, x: Any, y: Any, /, transpose_x: bool = False, transpose_y: bool = False) -> Any:
    a, b = (
        each.moveaxis(-1, -2) if transposed and each.ndim > 1 else each
        for each, transposed in zip(promoted(g, x, y), (transpose_x, transpose_y))
    )
    return a @ b


@rule("F.linear")
def _linear(g: Graph, x: Term, weight: Term, bias: Term | None, /) -> Any:
    return x @ weight if bias is None else x @ weight + bias


@rule("addmm baddbmm")
def _addmm(g: Graph, start: Term, x: Term, y: Term, /, beta: float, alpha: float) -> Any:
    return start * beta + (x @ y) * alpha


@rule("dot")
def _dot(g: Graph, x: Term, y: Term, /) -> Any:
    return (x * y).reduce("Sum", [-1])


@rule("outer")
def _outer(g: Graph, x: Term, y: Term, /) -> Any:
    return x.reshape([-1, 1]) * y.reshape([-1])


@rule("einsum")
def _einsum(g: Graph, equation: str, operands: Any, /) -> Any:
    terms = leaves(operands)
    rank = np.einsum(equation, *(np.ones([1] * each.ndim) for each in terms)).ndim
    return g.Einsum(*terms, equation=equation.replace(" ", ""), shape=[-1] * rank)
