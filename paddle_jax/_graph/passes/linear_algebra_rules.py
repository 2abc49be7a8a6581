"""Rules for factorisations and linear systems: for the ops, and for JAX's primitives within other ops."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core.dtypes import FLOAT32, INT32
from ..._core.ir import dim
from ..._core.ir.routine import from_jaxpr
from . import control_flow
from .builder import Builder, Term, Type, broadcast, is_fixed
from .primitives import decompose, primitive
from .pruning import GUARD
from .rules import need, op_rule

_TAYLOR_TERMS, _MOST_SQUARINGS = 18, 1024.0


def _real(x: Term) -> np.dtype:
    return np.zeros((), x.dtype).real.dtype


def _mirrored(x: Term) -> Term:
    return x.moveaxis(-1, -2)


def _is_plain(*matrices: Term) -> bool:
    return all(each.ndim >= 2 and not any(dim.same(size, 0) for size in each.shape) for each in matrices)


def _checked(g: Builder, result: Term) -> tuple[Term, Term]:
    """With the evidence that it is valid. Paddle's op raises by itself where it is not."""
    return result, g.term(True)


@op_rule("_inverse")
def _inverse(g: Builder, x: Term) -> Any:
    need(_is_plain(x))
    return _checked(g, g.op("inverse", x))


@op_rule("det")
def _determinant(g: Builder, x: Term) -> Term:
    need(_is_plain(x))
    return g.op("det", x, like=Type(x.shape[:-2], x.dtype))


@op_rule("slogdet")
def _log_determinant(g: Builder, x: Term) -> Term:
    need(_is_plain(x))
    return g.op("slogdet", x, like=Type((2, *x.shape[:-2]), x.dtype))


@op_rule("_solve")
def _solve(g: Builder, x: Term, y: Term, left: bool) -> Any:
    need(left and _is_plain(x, y) and y.ndim >= x.ndim)
    return _checked(
        g, g.op("solve", x, y, like=Type((*broadcast(x.shape[:-2], y.shape[:-2]), *y.shape[-2:]), x.dtype))
    )


@op_rule("_pinv")
def _pseudo_inverse(g: Builder, x: Term, rcond: float, hermitian: bool) -> Any:
    """JAX's own takes one of two free sizes for the larger."""
    need(_is_plain(x) and x.dtype.kind == "f" and not hermitian and not is_fixed(x.shape))
    values, u, vh = _svd(g, Type(x.shape, x.dtype), x, False, True)
    inverted = g.where(values > values.reduce("max", [x.ndim - 2], True) * float(rcond), 1 / values, 0)
    like = Type((*x.shape[:-2], x.shape[-1], x.shape[-2]), x.dtype)
    return g.op("matmul", vh * inverted.unsqueeze(x.ndim - 1), u, transpose_x=True, transpose_y=True, like=like)


@op_rule("matrix_exp")
def _exponential(g: Builder, x: Term) -> Term:
    """Each matrix is halved until Taylor's series converges fast, and the sum squared as often."""
    need(_is_plain(x) and x.dtype.kind == "f")
    norms = g.op("abs", x).reduce("sum", [x.ndim - 1], True).reduce("max", [x.ndim - 2], True)
    halvings = g.op("clip", g.op("ceil", g.op("log", norms) / math.log(2)), 0.0, _MOST_SQUARINGS)
    small, size = x / g.binary("elementwise_pow", 2, halvings), x.shape[-1]
    total = identity = g.binary("equal", g.arange(size, 0, 2), g.arange(size)).astype(x.dtype)
    for order in range(_TAYLOR_TERMS, 0, -1):
        total = g.typed(g.op("matmul", small, total, like=x) / order + identity, x.shape)

    def any_left(counts: Term) -> Term:
        return (counts > 0).reduce("any", list(range(x.ndim)))

    def square(carried: list[Term]) -> list[Term]:
        power, counts = carried
        squared = g.op("where", (counts > 0).expand(x.shape), g.op("matmul", power, power), power)
        return [any_left(counts - 1), squared, counts - 1]

    return control_flow.loop(g, any_left(halvings), [total, halvings], square)[0]


@op_rule("_covariance")
def _covariance(g: Builder, x: Term, rowvar: bool, ddof: bool, counts: Any = None, weights: Any = None) -> Any:
    """Of a free number of variables. The result for one would have no axes, so a run refuses that."""
    need(x.ndim == 2 and x.dtype.kind == "f" and not is_fixed([x.shape[not rowvar]]))
    x = x if rowvar else _mirrored(x)
    control_flow.require(g, g.binary("not_equal", g.size(x.shape[0]), 1), **{GUARD: True})
    times, factors = (g.term(1 if n is None else n, x.dtype).expand(x.shape[1:]) for n in (counts, weights))
    shares = times * factors
    total = shares.reduce("sum", [0])
    centred = x - (x * shares).reduce("sum", [1], True) / total
    products = g.op("matmul", centred * shares, centred, transpose_y=True, like=Type([x.shape[0]] * 2, x.dtype))
    return _checked(g, products / (total - (shares * factors).reduce("sum", [0]) / total if ddof else total))


@op_rule("corrcoef")
def _correlation(g: Builder, x: Term, rowvar: bool) -> Term:
    covariance, _ = _covariance(g, x, rowvar, True)
    spread = g.op("sqrt", g.op("diagonal", covariance, like=Type(covariance.shape[:1], x.dtype)))
    return g.op("clip", covariance / spread / spread.unsqueeze(1), -1.0, 1.0)


primitive("cholesky")(lambda g, out, x: g.op("cholesky", x))


@primitive("triangular_solve")
def _triangular_solve(
    g: Builder, out: Type, a: Term, b: Term, left_side: bool, lower: bool, **params: Any
) -> Term:
    a = g.op("conj", a) if params["conjugate_a"] and a.dtype.kind == "c" else a
    options = {"upper": not lower, "transpose": params["transpose_a"] == left_side}
    b = b if left_side else _mirrored(b)
    solution = g.op("triangular_solve", a, b, unitriangular=params["unit_diagonal"], like=b, **options)
    return solution if left_side else _mirrored(solution)


@primitive("lu")
def _lu(g: Builder, out: Type, x: Term) -> list[Term]:
    *batch, rows, columns = x.shape
    like = [x, Type((*batch, dim.minimum(rows, columns)), INT32), Type(batch, INT32)]
    packed, pivots, _ = g.op("lu", x, like=like)
    return [packed, pivots - 1, _permutation(g, Type((*batch, rows), INT32), pivots - 1)]


@primitive("lu_pivots_to_permutation")
def _permutation(g: Builder, out: Type, pivots: Term, **_: Any) -> Term:
    *batch, rows = out.shape
    like = [Type((*batch, rows, rows), FLOAT32), *[Type((*batch, None, None), FLOAT32)] * 2]
    blank = g.full((*batch, rows, pivots.shape[-1]), 0, FLOAT32)
    return g.op("argmax", g.op("lu_unpack", blank, pivots + 1, like=like)[0], -2, dtype="int32", like=out)


@primitive("custom_linear_solve")
def _linear_solve(g: Builder, out: Type, *operands: Term, const_lengths: Any, jaxprs: Any) -> list[Term]:
    first = const_lengths.matvec + const_lengths.vecmat
    given = [*operands[first : first + const_lengths.solve], *operands[sum(const_lengths) :]]
    return decompose(g, from_jaxpr(jaxprs.solve), given)


@primitive("svd")
def _svd(g: Builder, out: Type, x: Term, full_matrices: bool, compute_uv: bool, **params: Any) -> list[Term]:
    need(params.get("subset_by_index") is None)
    *batch, rows, columns = x.shape
    rank, is_full = dim.minimum(rows, columns), full_matrices and compute_uv
    like = [Type((*batch, rows, rows if is_full else rank), x.dtype), Type((*batch, rank), _real(x))]
    like.append(Type((*batch, columns if is_full else rank, columns), x.dtype))
    u, values, vh = g.op("svd", x, full_matrices=is_full, like=like)
    return [values, u, vh] if compute_uv else [values]


@primitive("qr")
def _qr(g: Builder, out: Type, x: Term, full_matrices: bool, **params: Any) -> list[Term]:
    need(not params.get("pivoting"))
    like = [out, Type((*x.shape[:-2], out.shape[-1], x.shape[-1]), x.dtype)]
    return g.op("qr", x, mode="complete" if full_matrices else "reduced", like=like)


@primitive("eigh")
def _eigh(g: Builder, out: Type, x: Term, lower: bool, **params: Any) -> list[Term]:
    need(params.get("subset_by_index") is None)
    return g.op("eigh", x, UPLO="L" if lower else "U", like=[Type(x.shape[:-1], _real(x)), x])[::-1]


@primitive("eig")
def _eig(g: Builder, out: Type, x: Term, compute_right_eigenvectors: bool, **params: Any) -> list[Term]:
    need(not params["compute_left_eigenvectors"])
    return g.op("eig", x, like=[out, Type(x.shape, out.dtype)])[: 1 + compute_right_eigenvectors]
