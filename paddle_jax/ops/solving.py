"""Inverses, determinants, linear systems and other functions of matrices. `paddle.linalg` exports them."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.dispatch.checks import require, require_now, same_dtype
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from .factorizations import adjoint, check_matrices, unpacked, without_nan
from .norms import norm_of_matrices

__all__ = ["inverse"]


def _singular(name: str) -> ValueError:
    return ValueError(f"(InvalidArgument) {name}: a matrix is singular or not finite; see linalg.pinv and lstsq.")


def _inverse_on_host(x: Array) -> Array:
    """NumPy inverts in float64, so it may not decide whether a nearly singular matrix is refused."""
    check_matrices("inverse", x)
    result = np.linalg.inv(x)
    is_clear = abs(result).max(initial=0) * abs(x).max(initial=0) * np.finfo(x.dtype).eps < 1e-3
    return (result, True) if is_clear else NotImplemented


@op(host=_inverse_on_host)
def _inverse(x: Array) -> Array:
    check_matrices("inverse", x)
    result = jnp.linalg.inv(x)
    return result, jnp.isfinite(result).all()


@api(method=True)
def inverse(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of each square matrix.

    Args:
        x: `[..., n, n]`. A singular matrix raises.
        out: A tensor to write the result to.

    Example:
        >>> paddle.inverse(paddle.to_tensor([[2.0, 0.0], [0.0, 4.0]])).diagonal().tolist()
        [0.5, 0.25]
    """
    result, valid = _inverse(x)
    return require_now(result, valid, _singular("inverse"))


@op(host=True)
def det(x: Array, name: str | None = None) -> Array:
    """The determinant of each square matrix."""
    check_matrices("det", x)
    return namespace(x).linalg.det(x)


@op(method=True)
def slogdet(x: Array, name: str | None = None) -> Array:
    """The sign and the logarithm of the size of each determinant, stacked along a new first axis."""
    check_matrices("slogdet", x)
    return jnp.stack(list(jnp.linalg.slogdet(x)))


@op
def _solve(x: Array, y: Array, left: bool) -> Array:
    check_matrices("solve", x, y)
    x = x if left else x.mT
    if y.ndim == 1 or (y.ndim == x.ndim - 1 and y.shape == x.shape[:-1]):
        result = jnp.linalg.solve(x, y[..., None])[..., 0]
    else:
        result = jnp.linalg.solve(x, y) if left else jnp.linalg.solve(x, y.mT).mT
    return result, jnp.isfinite(result).all() | ~jnp.isfinite(y).all()


@api(method=True)
def solve(x: Tensor, y: Tensor, left: bool = True, name: str | None = None) -> Tensor:
    """The `z` with `x @ z = y`, or `z @ x = y`. `y` holds vectors if its shape is `x.shape[:-1]` or 1-D."""
    result, valid = _solve(x, y, left)
    return require_now(result, valid, _singular("solve"))


def _substituted(triangle: Array, y: Array, lower: bool, **options: bool) -> Array:
    batch = jnp.broadcast_shapes(triangle.shape[:-2], y.shape[:-2])
    triangle, y = (jnp.broadcast_to(each, batch + each.shape[-2:]) for each in (triangle, y))
    return lax.linalg.triangular_solve(triangle, y, left_side=True, lower=lower, **options)


@op
def triangular_solve(
    x: Array, y: Array, upper: bool = True, transpose: bool = False, unitriangular: bool = False,
    name: str | None = None,
) -> Array:  # fmt: skip
    """The `z` with `t @ z = y`, for one triangle `t` of `x`, perhaps transposed or with ones on its diagonal."""
    check_matrices("triangular_solve", x, y)
    return _substituted(x, y, not upper, transpose_a=transpose, unit_diagonal=unitriangular)


@op(method=True)
def cholesky_solve(x: Array, y: Array, upper: bool = False, name: str | None = None) -> Array:
    """The `z` with `a @ z = x`, where `y` is the Cholesky factor of `a`."""
    check_matrices("cholesky_solve", y, x)
    lower = adjoint(y) if upper else y
    return _substituted(adjoint(lower), _substituted(lower, x, True), False)


@op
def _cholesky_inverse(x: Array, upper: bool) -> Array:
    check_matrices("cholesky_inverse", x)
    result = jnp.linalg.inv(adjoint(x) @ x if upper else x @ adjoint(x))
    return result, jnp.isfinite(result).all()


@api(method=True)
def cholesky_inverse(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The inverse of `x @ x.H`, or with `upper` of `x.H @ x`."""
    result, valid = _cholesky_inverse(x, upper)
    return require_now(result, valid, _singular("cholesky_inverse"))


@op
def lu_solve(b: Array, lu: Array, pivots: Array, trans: str = "N", name: str | None = None) -> Array:
    """The `z` with `a @ z = b` from what `lu(a)` gave; `trans` "T" or "C" uses the transpose or adjoint of `a`."""
    check_matrices("lu_solve", lu, b)
    if trans not in ("N", "T", "C"):
        raise ValueError(f"lu_solve: trans must be 'N', 'T' or 'C', got {trans!r}.")
    permutation, lower, upper = unpacked(lu.conj() if trans == "C" else lu, pivots)
    if trans == "N":
        return _substituted(upper, _substituted(lower, permutation.mT @ b, True), False)
    return permutation @ _substituted(lower.mT, _substituted(upper.mT, b, True), False)


@op
def _pinv(x: Array, rcond: float, hermitian: bool) -> Array:
    check_matrices("pinv", x, square=hermitian)
    # `rcond` is an attribute, since JAX's derivative rule for this would leak a traced one.
    return jnp.linalg.pinv(x, rtol=rcond, hermitian=hermitian)


@api(method=True)
def pinv(x: Tensor, rcond: float = 1e-15, hermitian: bool = False, name: str | None = None) -> Tensor:
    """The pseudo-inverse; singular values up to `rcond` times the largest count as zero."""
    return _pinv(x if hermitian else without_nan("pinv", x), rcond, hermitian)


@op(method=True)
def lstsq(
    x: Array, y: Array, rcond: Scalar | None = None, driver: str | None = None, name: str | None = None
) -> Array:
    """The shortest `z` that minimises `norm(x @ z - y)`, the squared residuals, the rank and the singular values.

    Every `driver` uses the SVD; as in Paddle, it decides which of the last three are left empty.
    """
    check_matrices("lstsq", x, y, square=False)
    driver = driver or "gelsy"
    if driver not in ("gels", "gelsy", "gelsd", "gelss") or y.shape[:-1] != x.shape[:-1]:
        raise ValueError(f"lstsq: cannot solve shapes {list(x.shape)} and {list(y.shape)} with {driver!r}.")
    rcond = jnp.finfo(x.dtype).eps * max(x.shape[-2:]) if rcond is None else rcond
    solution, values = jnp.linalg.pinv(x, rtol=rcond) @ y, jnp.linalg.svd(x, compute_uv=False)
    rank, nothing = (values > rcond * values[..., :1]).sum(-1, dtypes.INT32), jnp.zeros(0, values.dtype)
    residuals = (
        (abs(x @ solution - y) ** 2).sum(-2) if driver != "gelsy" and x.shape[-2] > x.shape[-1] else nothing
    )
    if driver == "gels":
        return solution, residuals, nothing.astype(dtypes.INT64), nothing
    return solution, residuals, rank, nothing if driver == "gelsy" else values


@op
def _matrix_rank(
    x: Array, tol: Array | Scalar | None, hermitian: bool, atol: Array | Scalar | None, rtol: Array | Scalar | None
) -> Array:
    check_matrices("matrix_rank", x, square=hermitian)
    if tol is not None and (atol is not None or rtol is not None):
        raise ValueError("matrix_rank: give either `tol`, or `atol` and `rtol`.")
    values = abs(jnp.linalg.eigvalsh(x, symmetrize_input=False)) if hermitian else jnp.linalg.svdvals(x)
    atol = next(each for each in (tol, atol, 0.0) if each is not None)
    if rtol is None:
        rtol = jnp.where(atol > 0, 0, jnp.finfo(x.dtype).eps * max(x.shape[-2:])) if tol is None else 0
    return (values > jnp.maximum(atol, rtol * values.max(-1, initial=0))[..., None]).sum(-1)


@api
def matrix_rank(
    x: Tensor, tol: Tensor | float | None = None, hermitian: bool = False, atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None, name: str | None = None,
) -> Tensor:  # fmt: skip
    """The number of singular values above `max(atol, rtol * largest)`; `tol` is an older name for `atol`."""
    return _matrix_rank(x if hermitian else without_nan("matrix_rank", x), tol, hermitian, atol, rtol)


@op
def _matrix_power(x: Array, n: int) -> Array:
    check_matrices("matrix_power", x)
    return jnp.linalg.matrix_power(x, n)


@api(method=True)
def matrix_power(x: Tensor, n: int, name: str | None = None) -> Tensor:
    """The product of `n` copies of each matrix, or of its inverse if `n` is negative."""
    return _matrix_power(inverse(x) if n < 0 else x, abs(n))


@op
def matrix_exp(x: Array, name: str | None = None) -> Array:
    """The exponential of each square matrix."""
    if not x.ndim:
        return jnp.exp(x)
    check_matrices("matrix_exp", x)
    return jax.scipy.linalg.expm(x, max_squarings=32)


@op
def _condition(x: Array, inverted: Array | None, p: Any) -> Array:
    if inverted is not None:
        return norm_of_matrices(x, p) * norm_of_matrices(inverted, p)
    check_matrices("cond", x, square=False)
    return norm_of_matrices(x, p) / norm_of_matrices(x, -p)


@api(method=True)
def cond(x: Tensor, p: Any = None, name: str | None = None) -> Tensor:
    """The condition number in the matrix norm of order `p`, by default 2."""
    if p in (None, 2, -2):
        return _condition(without_nan("cond", x), None, p or 2)
    return _condition(x, inverse(x), p)


@op(method=True)
def multi_dot(x: Sequence[Array], name: str | None = None) -> Array:
    """The product of a chain of matrices in the cheapest order; the first and the last may be vectors."""
    same_dtype("multi_dot", *x)
    return jnp.linalg.multi_dot(x)


@op
def _covariance(x: Array, rowvar: bool, ddof: bool, counts: Array | None, weights: Array | None) -> Array:
    if x.ndim not in (1, 2) or (counts is not None and counts.dtype not in dtypes.INTEGERS):
        raise ValueError(f"cov takes a vector or matrix and integer fweights, got shape {list(x.shape)}.")
    result = jnp.cov(x, rowvar=rowvar, ddof=int(ddof), fweights=counts, aweights=weights).astype(x.dtype)
    return result, jnp.array([(each >= 0).all() for each in (counts, weights) if each is not None], bool)


@api(method=True)
def cov(
    x: Tensor, rowvar: bool = True, ddof: bool = True, fweights: Tensor | None = None,
    aweights: Tensor | None = None, name: str | None = None,
) -> Tensor:  # fmt: skip
    """The covariance of the rows (or columns); observations count `fweights` times and weigh `aweights`."""
    result, valid = _covariance(x, rowvar, ddof, fweights, aweights)
    return require(result, valid, ValueError("cov: a weight is negative."))


@op(method=True)
def corrcoef(x: Array, rowvar: bool = True, name: str | None = None) -> Array:
    """The correlation of each pair of rows (or columns)."""
    return jnp.corrcoef(x, rowvar=rowvar)
