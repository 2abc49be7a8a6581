"""Decompositions of matrices, over the last two axes. `paddle.linalg` exports them."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from .._core import dtypes, random
from .._core.dispatch.checks import require_now, same_dtype
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import Array, Scalar, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor

__all__ = ["cholesky", "eigvalsh"]


def check_matrices(name: str, x: Array, *others: Array, square: bool = True) -> None:
    """Refuse what LAPACK cannot take; `others` need only share the dtype."""
    same_dtype(name, x, *others)
    if x.dtype not in (dtypes.FLOAT32, dtypes.FLOAT64, *dtypes.COMPLEXES):
        raise RuntimeError(
            f"(NotFound) {name} needs float32, float64 or complex, got {x.dtype.name}; use astype()."
        )
    if x.ndim < 2 or (square and x.shape[-1] != x.shape[-2]):
        raise ValueError(
            f"(InvalidArgument) {name} takes {'square ' * square}matrices, got shape {list(x.shape)}."
        )


def adjoint(x: Array) -> Array:
    return x.mT.conj()


def _from_triangle(x: Array, upper: bool) -> Array:
    """The Hermitian matrix given by one triangle. As in Paddle, its gradient is symmetric all the same."""
    lower = jnp.tril(adjoint(x) if upper else x)
    return lax.stop_gradient(lower + adjoint(jnp.tril(lower, -1))) + (x - lax.stop_gradient(x))


@op
def _cholesky(x: Array, upper: bool) -> Array:
    check_matrices("cholesky", x)
    lower = jnp.linalg.cholesky(_from_triangle(x, upper))
    return adjoint(lower) if upper else lower, ~jnp.isnan(lower).any()


@api(method=True)
def cholesky(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The triangular `L` with `x = L @ L.H`, or `U` with `x = U.H @ U`. Only that triangle of `x` is read."""
    result, valid = _cholesky(x, upper)
    return require_now(result, valid, ValueError("(InvalidArgument) cholesky: a matrix is not positive definite."))


@op(method=True)
def qr(x: Array, mode: str = "reduced", name: str | None = None) -> Array:
    """Orthonormal `Q` and upper triangular `R`; `mode` is "reduced", "complete", or "r" for `R` alone."""
    check_matrices("qr", x, square=False)
    if mode not in ("reduced", "complete", "r"):
        raise ValueError(f"(InvalidArgument) qr: mode must be 'reduced', 'complete' or 'r', got {mode!r}.")
    q, r = jnp.linalg.qr(x, "complete" if mode == "complete" else "reduced")
    return r if mode == "r" else (q, r)


@op(host=True, differentiable=False)
def _has_no_nan(x: Array) -> Array:
    return (x == x).all()


def without_nan(name: str, x: Tensor) -> Tensor:
    """`x` for a singular value decomposition, which refuses a NaN."""
    x = as_tensor(x)
    return require_now(x, _has_no_nan(x), ValueError(f"(InvalidArgument) {name}: a matrix holds NaN."))


@op
def _svd(x: Array, full_matrices: bool) -> Array:
    check_matrices("svd", x, square=False)
    u, s, vh = jnp.linalg.svd(x, full_matrices=False)
    if full_matrices and x.shape[-2] != x.shape[-1]:  # the further vectors are arbitrary, so they have no gradient
        whole_u, _, whole_vh = jnp.linalg.svd(lax.stop_gradient(x))
        u = jnp.concatenate([u, whole_u[..., s.shape[-1] :]], -1)
        vh = jnp.concatenate([vh, whole_vh[..., s.shape[-1] :, :]], -2)
    return u, s, vh


@api
def svd(x: Tensor, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    """`U`, the singular values from the largest down, and `VH`."""
    return _svd(without_nan("svd", x), full_matrices)


@op
def _svdvals(x: Array) -> Array:
    check_matrices("svdvals", x, square=False)
    return jnp.linalg.svd(x, compute_uv=False)


@api
def svdvals(x: Tensor, name: str | None = None) -> Tensor:
    """The singular values, from the largest down."""
    return _svdvals(without_nan("svdvals", x))


def _hermitian(name: str, x: Array, triangle: str) -> Array:
    check_matrices(name, x)
    if triangle not in ("L", "U"):
        raise ValueError(f"{name}: UPLO must be 'L' or 'U', got {triangle!r}.")
    return _from_triangle(x, triangle == "U")


@op
def eigh(x: Array, UPLO: str = "L", name: str | None = None) -> Array:
    """The rising eigenvalues, and eigenvectors as columns, of the Hermitian matrix given by one triangle."""
    return tuple(jnp.linalg.eigh(_hermitian("eigh", x, UPLO)))


@op(method=True)
def eigvalsh(x: Array, UPLO: str = "L", name: str | None = None) -> Array:
    """The eigenvalues that `eigh` gives."""
    return jnp.linalg.eigvalsh(_hermitian("eigvalsh", x, UPLO))


@jax.custom_jvp
def _eig(x: Array) -> Array:
    return tuple(jnp.linalg.eig(x))


@_eig.defjvp
def _eig_derivative(primals: Any, tangents: Any) -> Any:
    values, vectors = _eig(primals[0])
    change = jnp.linalg.solve(vectors, tangents[0].astype(vectors.dtype) @ vectors)
    gaps = values[..., None, :] - values[..., None]
    moved = vectors @ (change * jnp.where(gaps == 0, 0, 1 / jnp.where(gaps == 0, 1, gaps)))
    along = (vectors.conj() * moved).sum(-2, keepdims=True).real  # the vectors keep their unit length
    return (values, vectors), (jnp.diagonal(change, 0, -2, -1), moved - vectors * along)


@op(method=True)
def eig(x: Array, name: str | None = None) -> Array:
    """The complex eigenvalues, and unit eigenvectors as columns."""
    check_matrices("eig", x)
    return _eig(x)


@op(method=True)
def eigvals(x: Array, name: str | None = None) -> Array:
    """The complex eigenvalues."""
    check_matrices("eigvals", x)
    return jnp.linalg.eigvals(x)


@op(method=True)
def lu(x: Array, pivot: bool = True, get_infos: bool = False, name: str | None = None) -> Array:
    """`L` and `U` in one matrix, and the row swaps counted from 1; see `lu_unpack`.

    `get_infos` adds the number of the first zero pivot, or 0.
    """
    check_matrices("lu", x, square=False)
    if not pivot:
        raise ValueError("(InvalidArgument) lu: only pivot=True is supported.")
    packed, swaps, _ = lax.linalg.lu(x)
    if not get_infos:
        return packed, swaps + 1
    zero = jnp.diagonal(packed, 0, -2, -1) == 0
    return packed, swaps + 1, jnp.where(zero.any(-1), zero.argmax(-1) + 1, 0).astype(dtypes.INT32)


def unpacked(packed: Array, swaps: Array) -> tuple[Array, Array, Array]:
    rows, inner = packed.shape[-2], min(packed.shape[-2:])
    order = lax.linalg.lu_pivots_to_permutation(swaps.astype(dtypes.INT32) - 1, rows)
    permutation = (order[..., None, :] == jnp.arange(rows)[:, None]).astype(packed.dtype)
    lower = jnp.tril(packed[..., :inner], -1) + jnp.eye(rows, inner, dtype=packed.dtype)
    return permutation, lower, jnp.triu(packed[..., :inner, :])


@op(method=True)
def lu_unpack(
    x: Array, y: Array, unpack_ludata: bool = True, unpack_pivots: bool = True, name: str | None = None
) -> Array:
    """`P`, `L` and `U` with `P @ L @ U` the matrix given to `lu`; None for those not asked for."""
    check_matrices("lu_unpack", x, square=False)
    permutation, *triangles = unpacked(x, y)
    return permutation if unpack_pivots else None, *(triangles if unpack_ludata else (None, None))


def _reflections(name: str, x: Array, tau: Array) -> Array:
    """The square product of the reflections `I - tau[i] v v.H`, with each `v` below the diagonal of `x`."""
    check_matrices(name, x, tau, square=False)
    rows, count = x.shape[-2], tau.shape[-1]
    if tau.shape[:-1] != x.shape[:-2] or count > min(x.shape[-2:]):
        raise AssertionError(f"{name}: tau of shape {list(tau.shape)} does not fit shape {list(x.shape)}.")
    vectors = jnp.tril(x[..., :count], -1) + jnp.eye(rows, count, dtype=x.dtype)

    def reflect(q: Array, reflection: tuple[Array, Array]) -> tuple[Array, None]:
        v, scale = reflection[0][..., None], reflection[1][..., None, None]
        return q - scale * (q @ v) @ adjoint(v), None

    identity = jnp.broadcast_to(jnp.eye(rows, dtype=x.dtype), (*x.shape[:-1], rows))
    return lax.scan(reflect, identity, (jnp.moveaxis(vectors, -1, 0), jnp.moveaxis(tau, -1, 0)))[0]


@op(method=True)
def householder_product(x: Array, tau: Array, name: str | None = None) -> Array:
    """The leading columns of the product of the Householder reflections stored in `x` and `tau`."""
    return _reflections("householder_product", x, tau)[..., : x.shape[-1]]


@op(method=True)
def ormqr(
    x: Array, tau: Array, y: Array, left: bool = True, transpose: bool = False, name: str | None = None
) -> Array:
    """`Q @ y`, or `y @ Q`, for the square product `Q` of Householder reflections, or its adjoint."""
    q = _reflections("ormqr", x, tau)
    q = adjoint(q) if transpose else q
    return q @ y if left else y @ q


@op
def _low_rank(key: Scalar, x: Array, shift: Array | None, rank: int | None, rounds: int, center: bool) -> Array:
    check_matrices("svd_lowrank", x, shift, square=False)
    rank = min(6, *x.shape[-2:]) if rank is None else rank
    if not 0 <= rank <= min(x.shape[-2:]) or rounds < 0:
        raise ValueError(f"Expected 0 <= q <= {min(x.shape[-2:])} and niter >= 0, got q={rank}, niter={rounds}.")
    x = x - x.mean(-2, keepdims=True) if center else x if shift is None else x - shift
    probes = random.normal(key, (x.shape[-1], rank), dtypes.FLOAT64).astype(x.dtype)
    basis = jnp.linalg.qr(x @ probes)[0]
    for _ in range(rounds):
        basis = jnp.linalg.qr(x @ jnp.linalg.qr(adjoint(x) @ basis)[0])[0]
    u, values, vh = jnp.linalg.svd(adjoint(basis) @ x, full_matrices=False)
    return basis @ u, values, adjoint(vh)


@api(method=True)
def svd_lowrank(
    x: Tensor, q: int | None = None, niter: int = 2, M: Tensor | None = None, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`U`, `S` and `V` of a rank `q` approximation of `x - M`, by random projection and `niter` refinements."""
    return _low_rank(random.next_key(), without_nan("svd_lowrank", x), M, q, niter, False)


@api(method=True)
def pca_lowrank(
    x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`svd_lowrank` of the rows of `x`, less their mean if `center`."""
    return _low_rank(random.next_key(), without_nan("pca_lowrank", x), None, q, niter, center)
