"""Special functions: error, gamma and Bessel functions."""

import math

import jax.numpy as jnp
from jax import lax

from .._core.dispatch import checks
from .._core.dispatch.op import Array, Scalar, op
from .._core.dispatch.registry import api, delivered
from .._core.tensor import Tensor, snapshot
from ._numerics import alias, like, widened

__all__ = [
    "digamma", "erf", "erfinv", "gammainc", "gammaincc", "gammaln", "i0", "i0e", "i1", "i1e", "lgamma", "logit",
    "multigammaln", "multigammaln_", "polygamma", "sinc",
]  # fmt: skip


@op(method=True, inplace=True, floating=True)
def erf(x: Array, name: str | None = None) -> Array:
    """The error function.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.erf(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.843,  0.   ,  0.995], dtype=float32)
    """
    return lax.erf(x)


@op(method=True, inplace=True, floating=True)
def erfinv(x: Array, name: str | None = None) -> Array:
    """The inverse of `erf`: infinite at -1 and 1, and NaN beyond."""
    return lax.erf_inv(x)


@op(method=True, inplace=True, floating=True)
def logit(x: Array, eps: Scalar | None = None, name: str | None = None) -> Array:
    """`log(x / (1 - x))`, after limiting `x` to `[eps, 1 - eps]` if `eps` is given."""
    p = widened(x)
    if eps is not None:
        low = like(eps, p)
        limited = jnp.where(p < low, low, jnp.where(p > 1 - low, 1 - low, p))
        p = jnp.where(low > 0, limited, p)
    return jnp.log(p / (1 - p)).astype(x.dtype)


@op(method=True, inplace=True, floating=True)
def sinc(x: Array, name: str | None = None) -> Array:
    """`sin(pi * x) / (pi * x)`, and 1 at 0."""
    return jnp.sinc(widened(x)).astype(x.dtype)


def _lgamma(x: Array) -> Array:
    return jnp.where(x == -jnp.inf, jnp.inf, lax.lgamma(x))  # SciPy gives -inf


@op(method=True, inplace=True, floating=True)
def lgamma(x: Array, name: str | None = None) -> Array:
    """`log(abs(gamma(x)))`."""
    return _lgamma(x)


def _digamma(x: Array) -> Array:
    return jnp.where(x == 0, jnp.copysign(jnp.inf, -lax.stop_gradient(x)).astype(x.dtype), lax.digamma(x))


@op(method=True, inplace=True, floating=True)
def digamma(x: Array, name: str | None = None) -> Array:
    """The derivative of `lgamma`."""
    return _digamma(x)


@op(method=True, inplace=True, floating=True)
def polygamma(x: Array, n: int, name: str | None = None) -> Array:
    """The `n`-th derivative of `digamma`."""
    if not isinstance(n, int):
        raise TypeError(f"polygamma: n must be an int, got {type(n).__name__}")
    if n < 0:
        raise ValueError(f"polygamma: n must not be negative, got {n}")
    if not n:
        return _digamma(x)
    is_pole = (x <= 0) & (x == jnp.floor(x))
    found = jnp.where(x == jnp.inf, 0, lax.polygamma(jnp.full_like(x, n), x))
    return jnp.where(is_pole, jnp.inf if n % 2 else -jnp.inf, found)


@op(method=True, floating=True)
def multigammaln(x: Array, p: int, name: str | None = None) -> Array:
    """The logarithm of the multivariate gamma function of dimension `p`."""
    if p < 1:
        raise AssertionError(f"multigammaln: p must be at least 1, got {p}")
    halves = jnp.arange(p, dtype=x.dtype) / 2
    return _lgamma(x[..., None] - halves).sum(-1) + p * (p - 1) / 4 * math.log(math.pi)


@api(method=True)
def multigammaln_(x: Tensor, p: int, name: str | None = None) -> Tensor:
    """`multigammaln`, written to `x`. As in Paddle, `x` may be a leaf that needs a gradient."""
    return delivered(multigammaln(snapshot(x), p), x)


@op(promote=True, floating=True)
def _incomplete_gamma(x: Array, y: Array, upper: bool) -> tuple[Array, Array]:
    x, y = jnp.broadcast_arrays(x, y)
    return (lax.igammac if upper else lax.igamma)(x, y), ~((x < 0) | (y < 0)).any()


def _checked_gamma(name: str, x: Tensor, y: Tensor, upper: bool) -> Tensor:
    result, valid = _incomplete_gamma(x, y, upper)
    return checks.require(result, valid, ValueError(f"{name}: the arguments must not be negative."))


@api(method=True, inplace=True)
def gammainc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The regularized lower incomplete gamma function of shape `x`, integrated up to `y`."""
    return _checked_gamma("gammainc", x, y, False)


@api(method=True, inplace=True)
def gammaincc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`1 - gammainc(x, y)`, accurate in the tail."""
    return _checked_gamma("gammaincc", x, y, True)


@op(method=True, inplace=True, floating=True)
def i0(x: Array, name: str | None = None) -> Array:
    """The modified Bessel function of the first kind and order 0."""
    return jnp.i0(x)


@op(method=True, floating=True)
def i0e(x: Array, name: str | None = None) -> Array:
    """`exp(-abs(x)) * i0(x)`. Its gradient at 0 is that from the right, -1."""
    return lax.bessel_i0e(x) - jnp.where(x == 0, x, 0)


@op(method=True, floating=True)
def i1(x: Array, name: str | None = None) -> Array:
    """The modified Bessel function of the first kind and order 1."""
    return lax.bessel_i1e(x) * jnp.exp(jnp.abs(x))


@op(method=True, floating=True)
def i1e(x: Array, name: str | None = None) -> Array:
    """`exp(-abs(x)) * i1(x)`."""
    return lax.bessel_i1e(x)


gammaln = alias("gammaln", lgamma, inplace=True)
