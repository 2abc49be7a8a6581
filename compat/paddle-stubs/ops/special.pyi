# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def digamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The derivative of `lgamma`.'
def erf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The error function.'
def erfinv(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `erf`: infinite at -1 and 1, and NaN beyond.'
def gammainc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The regularized lower incomplete gamma function of shape `x`, integrated up to `y`.'
def gammaincc(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 - gammainc(x, y)`, accurate in the tail.'
def gammaln(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
def i0(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 0.'
def i0e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i0(x)`. Its gradient at 0 is that from the right, -1.'
def i1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The modified Bessel function of the first kind and order 1.'
def i1e(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(-abs(x)) * i1(x)`.'
def lgamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(abs(gamma(x)))`.'
def logit(x: Tensor, eps: float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(x / (1 - x))`, after limiting `x` to `[eps, 1 - eps]` if `eps` is given.'
def multigammaln(x: Tensor, p: int, name: str | None = None, *, out: Any = None) -> Tensor: 'The logarithm of the multivariate gamma function of dimension `p`.'
def multigammaln_(x: Tensor, p: int, name: str | None = None, *, out: Any = None) -> Tensor: '`multigammaln`, written to `x`. As in Paddle, `x` may be a leaf that needs a gradient.'
def polygamma(x: Tensor, n: int, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
def sinc(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 at 0.'
def __getattr__(name: str) -> Any: ...
