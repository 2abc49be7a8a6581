"""Comparisons, tests of values and dtypes, and selection by a mask."""

import math
import operator
from collections.abc import Callable
from typing import Any

from .._core import dtypes
from .._core.access import dtype_of
from .._core.dispatch import checks, mutation
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor, snapshot
from ._numerics import alias, like, widened
from .searching import nonzero

__all__ = [
    "allclose", "eq", "equal", "equal_all", "ge", "greater", "greater_equal", "greater_than", "gt", "is_complex",
    "is_floating_point", "is_integer", "isclose", "isfinite", "isinf", "isnan", "isneginf", "isposinf", "isreal",
    "le", "less", "less_equal", "less_than", "lt", "masked_fill", "ne", "not_equal", "signbit", "where", "where_",
]  # fmt: skip


def _comparison(name: str, compare: Callable[[Any, Any], Any], symbol: str) -> Callable[..., Tensor]:
    def body(x: Array | Scalar, y: Array | Scalar, name: str | None = None) -> Array:
        if x.dtype != y.dtype and x.dtype in dtypes.INTEGERS:  # a Python int may lie outside the tensor's range
            x, y = x.astype(dtypes.INT64), y.astype(dtypes.INT64)
        return compare(x, y)

    body.__name__ = body.__qualname__ = name
    body.__doc__ = f"""`x {symbol} y`, element by element, as a boolean tensor.

    Args:
        x, y: Tensors whose shapes broadcast, or a tensor and a number. NaN equals nothing, not even itself.
        out: A tensor to write the result to.

    Example:
        >>> paddle.{name}(paddle.to_tensor([1, 2, 3]), 2).tolist()
        {[compare(each, 2) for each in (1, 2, 3)]}
    """
    options = {"promote": True, "differentiable": False, "host": lambda x, y, name: compare(x, y)}
    return op(body, method=True, inplace=True, **options)


equal = _comparison("equal", operator.eq, "==")
not_equal = _comparison("not_equal", operator.ne, "!=")
less_than = _comparison("less_than", operator.lt, "<")
less_equal = _comparison("less_equal", operator.le, "<=")
greater_than = _comparison("greater_than", operator.gt, ">")
greater_equal = _comparison("greater_equal", operator.ge, ">=")
eq, ne = alias("eq", equal), alias("ne", not_equal)
lt, le, less = alias("lt", less_than), alias("le", less_equal), alias("less", less_than, inplace=True)
gt, ge, greater = alias("gt", greater_than), alias("ge", greater_equal), alias("greater", greater_than)


def _close(name: str, x: Array, y: Array, rtol: Scalar, atol: Scalar, equal_nan: bool) -> Array:
    checks.same_dtype(name, x, y)
    xp = namespace(x)
    x, y = (widened(each) if each.dtype in dtypes.INEXACT else each.astype(dtypes.FLOAT64) for each in (x, y))
    close = (x == y) | ((xp.abs(x - y) <= atol + rtol * xp.abs(y)) & xp.isfinite(x) & xp.isfinite(y))
    return close | ((x != x) & (y != y)) if equal_nan else close


@op(method=True, host=True, differentiable=False)
def isclose(
    x: Array, y: Array, rtol: Scalar = 1e-5, atol: Scalar = 1e-8, equal_nan: bool = False, name: str | None = None
) -> Array:
    """`abs(x - y) <= atol + rtol * abs(y)`, element by element."""
    return _close("isclose", x, y, rtol, atol, equal_nan)


@op(method=True, host=True, differentiable=False)
def allclose(
    x: Array, y: Array, rtol: Scalar = 1e-5, atol: Scalar = 1e-8, equal_nan: bool = False, name: str | None = None
) -> Array:
    """Whether `isclose` holds throughout, as a 0-D tensor.

    Args:
        x, y: Tensors of one dtype.
        rtol, atol: Close means `abs(x - y) <= atol + rtol * abs(y)`.
        equal_nan: Count two NaNs as close.
        out: A tensor to write the result to.

    Example:
        >>> bool(paddle.allclose(paddle.to_tensor([1.0]), paddle.to_tensor([1.001]), atol=0.01))
        True
    """
    return _close("allclose", x, y, rtol, atol, equal_nan).all()


@op(method=True, host=True, differentiable=False)
def equal_all(x: Array, y: Array, name: str | None = None) -> Array:
    """Whether the shapes and all elements are equal, as a 0-D tensor."""
    checks.same_dtype("equal_all", x, y)
    return (x == y).all() if x.shape == y.shape else namespace(x).asarray(False)


@op(method=True, host=True, differentiable=False)
def isnan(x: Array, name: str | None = None) -> Array:
    """Which elements are NaN.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.isnan(paddle.to_tensor([1.0, float("nan")])).tolist()
        [False, True]
    """
    return x != x


@op(method=True, host=True, differentiable=False)
def isinf(x: Array, name: str | None = None) -> Array:
    """Which elements are infinite."""
    return namespace(x).isinf(x)


@op(method=True, host=True, differentiable=False)
def isfinite(x: Array, name: str | None = None) -> Array:
    """Which elements are neither infinite nor NaN."""
    return namespace(x).isfinite(x)


@op(method=True, host=True, differentiable=False)
def isposinf(x: Array, name: str | None = None) -> Array:
    """Which elements are positive infinity."""
    return x == math.inf


@op(method=True, host=True, differentiable=False)
def isneginf(x: Array, name: str | None = None) -> Array:
    """Which elements are negative infinity."""
    return x == -math.inf


@op(method=True, host=True, differentiable=False)
def isreal(x: Array, name: str | None = None) -> Array:
    """Which elements have no imaginary part."""
    return x.imag == 0


@op(method=True, host=True, differentiable=False)
def signbit(x: Array, name: str | None = None) -> Array:
    """Which elements have their sign bit set, as -0.0 has."""
    return namespace(x).signbit(x)


def _dtype(name: str, x: Tensor) -> Any:
    if not isinstance(x, Tensor):
        raise TypeError(f"{name} needs a Tensor, got {type(x).__name__}")
    return dtype_of(x)


@api(method=True)
def is_floating_point(x: Tensor) -> bool:
    """Whether the dtype is a real floating-point one.

    Args:
        x: A tensor. float16 and bfloat16 count.
        out: A tensor to write the result to.

    Example:
        >>> paddle.is_floating_point(paddle.to_tensor([1]))
        False
    """
    return _dtype("is_floating_point", x) in dtypes.FLOATS


@api(method=True)
def is_complex(x: Tensor) -> bool:
    """Whether the dtype is complex."""
    return _dtype("is_complex", x) in dtypes.COMPLEXES


@api(method=True)
def is_integer(x: Tensor) -> bool:
    """Whether the dtype is an integer one, which bool is not."""
    return _dtype("is_integer", x) in dtypes.INTEGERS


@op(promote=("x", "y"), host=True)
def _where(condition: Array, x: Array | Scalar, y: Array | Scalar) -> Array:
    if condition.dtype != dtypes.BOOL:
        raise ValueError(f"(InvalidArgument) where: the condition must be a bool Tensor, got {condition.dtype}.")
    return namespace(condition).where(condition, x, y)


@api(method=True)
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None) -> Any:
    """`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.

    Both sides are computed, so a NaN in the side not chosen can still reach a gradient.

    Args:
        condition: A boolean tensor.
        x, y: Tensors or numbers. All three broadcast.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.to_tensor([1, 2, 3])
        >>> paddle.where(x > 1, x, 0).tolist()
        [0, 2, 3]
    """
    if x is None and y is None:
        return nonzero(condition, as_tuple=True)
    if x is None or y is None:
        raise ValueError("where: give both x and y, or neither")
    return _where(condition, x, y)


@api(method=True)
def where_(condition: Tensor, x: Tensor | None = None, y: Any = None, name: str | None = None) -> Tensor:
    """`where`, written to `x`."""
    if not isinstance(x, Tensor) or y is None:
        raise ValueError("where_: x must be a Tensor, and y must be given")
    return mutation.write(x, _where(condition, snapshot(x), y))


@op(method=True, inplace=True, host=True)
def masked_fill(x: Array, mask: Array, value: Array | Scalar, name: str | None = None) -> Array:
    """`x` with `value`, converted to its dtype, where `mask` is not zero."""
    return namespace(x).where(mask, like(value, x), x)
