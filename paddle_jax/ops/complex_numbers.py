"""Building complex tensors and taking them apart."""

import math

import jax.numpy as jnp
from jax import lax

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, namespace, op

__all__ = ["angle", "complex", "conj", "imag", "polar", "real"]


@op(method=True, host=True)
def real(x: Array, name: str | None = None) -> Array:
    """The real part."""
    return x.real


@op(method=True, host=True)
def imag(x: Array, name: str | None = None) -> Array:
    """The imaginary part."""
    return x.imag


@op(method=True, host=True)
def conj(x: Array, name: str | None = None) -> Array:
    """The complex conjugate."""
    return namespace(x).conj(x) if x.dtype in dtypes.COMPLEXES else x


@op(method=True, floating=True)
def angle(x: Array, name: str | None = None) -> Array:
    """The argument in radians. Its gradient at 0 is 0."""
    if x.dtype not in dtypes.COMPLEXES:
        return jnp.where(x != x, lax.stop_gradient(x), (x < 0).astype(x.dtype) * math.pi)
    return jnp.angle(jnp.where(x == 0, lax.stop_gradient(x), x))


@op
def complex(real: Array, imag: Array, name: str | None = None) -> Array:
    """`real + 1j * imag`."""
    checks.same_dtype("complex", real, imag)
    checks.floating_only("complex", real)
    return lax.complex(*jnp.broadcast_arrays(real, imag))


@op(method=True)
def polar(abs: Array, angle: Array, name: str | None = None) -> Array:
    """`abs * exp(1j * angle)`."""
    checks.same_dtype("polar", abs, angle)
    checks.floating_only("polar", abs)
    return lax.complex(abs * jnp.cos(angle), abs * jnp.sin(angle))
