"""Elementwise arithmetic on two operands."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import dtype_of
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import Array, Scalar, convert_dtype, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ._numerics import alias, constant, like, operand_dtype, widened

__all__ = [
    "add", "add_n", "atan2", "copysign", "div", "divide", "floor_divide", "floor_mod", "fmax", "fmin", "gcd",
    "heaviside", "hypot", "lcm", "ldexp", "lerp", "logaddexp", "maximum", "minimum", "mod", "mul", "multiply",
    "nextafter", "pow", "remainder", "sub", "subtract", "true_divide",
]  # fmt: skip

# These are worth a kernel each, as products and roots. Any other exponent may vary without a recompile.
_FIXED_EXPONENTS = frozenset({*range(-4, 9), 0.5, -0.5})


@op(promote=True, host=operator.add)
def _add(x: Array, y: Array | Scalar) -> Array:
    return x + y


@op(promote=True, host=operator.sub)
def _subtract(x: Array | Scalar, y: Array | Scalar) -> Array:
    return x - y


@op(promote=True, host=operator.mul)
def _multiply(x: Array, y: Array | Scalar) -> Array:
    return x * y


@op(promote=True, host=True)
def _divide(x: Array | Scalar, y: Array | Scalar) -> Array:
    if operand_dtype(x) in dtypes.INEXACT or operand_dtype(y) in dtypes.INEXACT:
        return x / y
    xp = namespace(x, y)
    return xp.asarray(x, dtypes.FLOAT32) / xp.asarray(y, dtypes.FLOAT32)


@api(method=True, inplace=True)
def add(x: Tensor, y: Any, name: str | None = None, *, alpha: float = 1) -> Tensor:
    """`x + alpha * y`.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.add(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 20])).tolist()
        [[11, 22], [13, 24]]
    """
    return _add(x, y if alpha == 1 else y * alpha)


@api(method=True, inplace=True)
def subtract(x: Tensor, y: Any, name: str | None = None, *, alpha: float = 1) -> Tensor:
    """`x - alpha * y`.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.subtract(paddle.to_tensor([5, 7]), paddle.to_tensor([1, 2]), alpha=2).tolist()
        [3, 3]
    """
    return _subtract(x, y if alpha == 1 else y * alpha)


@api(method=True, inplace=True)
def multiply(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x * y`.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.multiply(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([10, 100])).tolist()
        [[10, 200], [30, 400]]
    """
    return _multiply(x, y)


@op(promote=True, host=operator.floordiv, differentiable=False)
def _floor_divide(x: Array | Scalar, y: Array | Scalar) -> Array:
    whole = x // y
    if whole.dtype not in dtypes.FLOATS:
        return whole
    return jnp.where(y == 0, x / y, jnp.copysign(whole, x / y))  # JAX gives some zeros the wrong sign


@op(promote=True, host=True)
def _trunc_divide(x: Array | Scalar, y: Array | Scalar) -> Array:
    xp = namespace(x, y)
    return xp.trunc(x / y) if operand_dtype(x) in dtypes.FLOATS else (x - xp.fmod(x, y)) // y


def _remainder_on_host(x: Array | Scalar, y: Array | Scalar) -> Array:
    rest = x % y
    if rest.dtype.kind != "f" or rest.all():
        return rest
    return np.where(rest == 0, np.copysign(rest, x), rest)  # NumPy's zeros follow `y`, and Paddle's `x`


@op(promote=True, host=_remainder_on_host)
def _remainder(x: Array | Scalar, y: Array | Scalar) -> Array:
    return x % y


@op(host=True)
def _has_no_zero(x: Array) -> Array:
    return x.all()


def _checked(division: Callable[[Any, Any], Tensor], x: Any, y: Any) -> Tensor:
    """`division(x, y)`, which refuses an integer divisor of zero."""
    result = division(x, y)
    if dtype_of(result) in dtypes.INEXACT or (type(y) is int and y):
        return result
    error = ZeroDivisionError("(InvalidArgument) Integer division by zero.")
    return checks.require(result, _has_no_zero(y), error)


@api(method=True, inplace=True)
def divide(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor:
    """`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.divide(paddle.to_tensor([7, -7]), paddle.to_tensor(2)).tolist()
        [3.5, -3.5]
    """
    if rounding_mode is None:
        return _divide(x, y)
    if rounding_mode not in ("floor", "trunc"):
        raise ValueError(f"divide: rounding_mode must be None, 'trunc' or 'floor', got {rounding_mode!r}")
    return _checked(_floor_divide if rounding_mode == "floor" else _trunc_divide, x, y)


@api(method=True)
def true_divide(input: Tensor, other: Any) -> Tensor:
    """`input / other`."""
    return _divide(input, other)


@api(method=True, inplace=True)
def floor_divide(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x / y` rounded down."""
    return _checked(_floor_divide, x, y)


@api(method=True, inplace=True)
def remainder(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x - y * floor(x / y)`, which has the sign of `y`."""
    return _checked(_remainder, x, y)


@op(promote=True, host=operator.pow)
def _pow(x: Array | Scalar, y: Array | Scalar) -> Array:
    dtype = jnp.result_type(x, y)
    x, y = x.astype(dtype), y.astype(dtype)
    if dtype in dtypes.INEXACT:
        return jnp.where((x == 0) & (y == 0), 1, x) ** y  # the slope of 0 ** 0 is 0, not NaN
    # JAX reads six bits of the exponent; from 64 on, every bit of an even base has been shifted out.
    vanishes = jnp.where(y < 0, jnp.abs(x) != 1, (y >= 64) & (x % 2 == 0))
    return jnp.where(vanishes, 0, x ** jnp.abs(y))


@op(host=True)
def _fixed_pow(x: Array, y: float) -> Array:
    if abs(y) != 0.5:
        return x ** int(y)
    root = namespace(x).sqrt(x)
    return root if y > 0 else 1 / root


@api(method=True, inplace=True)
def pow(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x ** y`. Integers to a negative integer power are truncated, as in integer division.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.pow(paddle.to_tensor([2, 3]), 2).tolist()
        [4, 9]
    """
    if type(y) in (int, float) and y in _FIXED_EXPONENTS:
        x = as_tensor(x)
        current = dtype_of(x)
        dtype = dtypes.promote_scalar(current, y)
        if y >= 0 or dtype in dtypes.INEXACT:
            return _fixed_pow(x if dtype == current else convert_dtype(x, dtype), y)
    return _pow(x, y)


@op(method=True, promote=True, host=True)
def maximum(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The larger of each pair, or NaN if either is. A tie splits the gradient.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.maximum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()
        [3, 5]
    """
    return namespace(x).maximum(x, y)


@op(method=True, promote=True, host=True)
def minimum(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The smaller of each pair, or NaN if either is. A tie splits the gradient.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.minimum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()
        [1, 3]
    """
    return namespace(x).minimum(x, y)


@op(method=True, promote=True, host=True)
def fmax(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The larger of each pair, skipping NaN. A tie gives the gradient to `x`."""
    return namespace(x).where((x >= y) | (y != y), x, y)


@op(method=True, promote=True, host=True)
def fmin(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The smaller of each pair, skipping NaN. A tie gives the gradient to `x`."""
    return namespace(x).where((x <= y) | (y != y), x, y)


@op(method=True, promote=True, host=True)
def atan2(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The angle of the point whose ordinate is `x` and abscissa `y`; float64 for integers."""
    x = x if x.dtype in dtypes.INEXACT else x.astype(dtypes.FLOAT64)
    return namespace(x).arctan2(x, like(y, x))


@op(method=True, inplace=True, promote=True, floating=True, host=True)
def hypot(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """`sqrt(x**2 + y**2)`, without overflow."""
    return namespace(x).hypot(x, y)


@op(method=True, promote=True, floating=True, host=True)
def logaddexp(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """`log(exp(x) + exp(y))`, without overflow."""
    return namespace(x).logaddexp(x, y)


@op(method=True, inplace=True, promote=True)
def copysign(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The magnitude of `x` with the sign of `y`."""
    if x.dtype == dtypes.BOOL:
        return x
    result = jnp.where(jnp.signbit(x) == jnp.signbit(y), x, -x)
    return jnp.where(x == 0, constant(result), result)


@op(method=True, promote=True)
def heaviside(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """0 where `x` is negative, 1 where it is positive, and `y` where it is zero."""
    return jnp.where(x == 0, y, (x > 0).astype(x.dtype))


@op(method=True, promote=True, differentiable=False)
def nextafter(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The float next to `x` in the direction of `y`."""
    checks.floating_only("nextafter", x)
    return jnp.nextafter(x, like(y, x))


@op(method=True, inplace=True)
def ldexp(x: Array, y: Array, name: str | None = None) -> Array:
    """`x * 2**y`, in float64 if either is and else in float32."""
    dtype = dtypes.FLOAT64 if dtypes.FLOAT64 in (x.dtype, y.dtype) else dtypes.FLOAT32
    return x.astype(dtype) * jnp.power(2.0, y.astype(dtype))


@op(method=True, inplace=True, promote=True, host=True)
def gcd(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The greatest common divisor, never negative."""
    return namespace(x).gcd(x, y)


@op(method=True, inplace=True, promote=True, host=True)
def lcm(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """The least common multiple, never negative."""
    return namespace(x).lcm(x, y)


@op(method=True, inplace=True, host=True)
def lerp(x: Array, y: Array, weight: Array | Scalar, name: str | None = None) -> Array:
    """The point `weight` of the way from `x` to `y`."""
    checks.same_dtype("lerp", x, y)
    checks.floating_only("lerp", x)
    return x + like(weight, x) * (y - x)


@op(host=True)
def _add_n(inputs: Sequence[Array]) -> Array:
    checks.same_dtype("add_n", *inputs)
    shapes = [list(each.shape) for each in inputs]
    if all(each.size == 1 for each in inputs):  # losses are often a mix of 0-D and [1]
        shapes = [shape for shape in shapes if shape]
    if not inputs or any(shape != shapes[0] for shape in shapes):
        raise ValueError(f"(InvalidArgument) add_n needs tensors of one shape, got {shapes}.")
    return functools.reduce(operator.add, map(widened, inputs)).astype(inputs[0].dtype)


@api(method=True)
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None) -> Tensor:
    """The elementwise sum of tensors of one shape.

    Args:
        inputs: A list of tensors, or one tensor.
        out: A tensor to write the result to.

    Example:
        >>> paddle.add_n([paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]).tolist()
        [11, 22]
    """
    return _add_n([inputs] if isinstance(inputs, Tensor) else inputs)


sub = alias("sub", subtract, inplace=True)
mul = alias("mul", multiply, inplace=True)
div = alias("div", divide, inplace=True)
mod = alias("mod", remainder, inplace=True)
floor_mod = alias("floor_mod", remainder, inplace=True)
