"""Elementary functions of one tensor: powers, logarithms, trigonometry, rounding and rescaling."""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.access import dtype_of
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api, delivered
from .._core.tensor import Tensor, snapshot
from ._numerics import alias, constant, like, operand_dtype, real_only, widened

__all__ = [
    "abs", "acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "clamp", "clip", "cos", "cosh", "deg2rad",
    "exp", "expm1", "floor", "frac", "frexp", "increment", "log", "log1p", "log2", "log10", "nan_to_num", "neg",
    "negative", "positive", "rad2deg", "reciprocal", "round", "rsqrt", "scale", "sgn", "sigmoid", "sign", "sin",
    "sinh", "sqrt", "square", "stanh", "tan", "tanh", "trunc",
]  # fmt: skip


def _from_numpy(name: str, numpy_name: str | None = None) -> Callable[..., Tensor]:
    """The op for a smooth function that NumPy and JAX both have."""
    traced, ufunc = getattr(jnp, numpy_name or name), getattr(np, numpy_name or name)

    def body(x: Array, name: str | None = None) -> Array:
        return traced(x)

    body.__name__ = body.__qualname__ = name
    sample = 2.0 if name == "acosh" else 0.5
    body.__doc__ = f"""`{name}` of each element. Integers are computed in float32.

    Args:
        x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.
        out: A tensor to write the result to.

    Example:
        >>> round(paddle.{name}(paddle.to_tensor({sample})).item(), 3)
        {ufunc(sample).round(3)}
    """
    return op(body, method=True, inplace=True, floating=True, host=lambda x, name: ufunc(x))


exp, expm1, sqrt = map(_from_numpy, ("exp", "expm1", "sqrt"))
log, log1p, log2, log10 = map(_from_numpy, ("log", "log1p", "log2", "log10"))
sin, cos, tan, sinh, cosh, tanh = map(_from_numpy, ("sin", "cos", "tan", "sinh", "cosh", "tanh"))
asin, acos, atan, asinh, acosh, atanh = (
    _from_numpy("a" + each, "arc" + each) for each in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
)


@op(method=True, inplace=True, floating=True, saves="output", host=lambda x, name: 1 / np.sqrt(x))
def rsqrt(x: Array, name: str | None = None) -> Array:
    """`1 / sqrt(x)`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.rsqrt(paddle.to_tensor([4.0, 16.0])).numpy().round(3)
        array([0.5 , 0.25], dtype=float32)
    """
    return lax.rsqrt(x)


@op(method=True, inplace=True, floating=True, saves="output", host=True)
def reciprocal(x: Array, name: str | None = None) -> Array:
    """`1 / x`."""
    return 1 / x


@op(method=True, inplace=True, floating=True, host=lambda x, name: 1 / (1 + np.exp(-x)))
def sigmoid(x: Array, name: str | None = None) -> Array:
    """`1 / (1 + exp(-x))`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.sigmoid(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([0.269, 0.5  , 0.881], dtype=float32)
    """
    return lax.logistic(widened(x)).astype(x.dtype)


@op(method=True, floating=True, host=True)
def stanh(x: Array, scale_a: Scalar = 0.67, scale_b: Scalar = 1.7159, name: str | None = None) -> Array:
    """`scale_b * tanh(scale_a * x)`."""
    return scale_b * namespace(x).tanh(scale_a * x)


@op(method=True, inplace=True, host=True)
def square(x: Array, name: str | None = None) -> Array:
    """`x * x`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.square(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [1.0, 0.0, 4.0]
    """
    return x * x


@jax.custom_jvp
def _magnitude(x: Array) -> Array:
    return lax.abs(x)


_magnitude.defjvps(lambda change, result, x: change * lax.sign(x))


@op(method=True, inplace=True, host=lambda x, name: np.abs(x))
def abs(x: Array, name: str | None = None) -> Array:
    """The magnitude of each element. Its slope at 0 is 0.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.abs(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [1.0, 0.0, 2.0]
    """
    return _magnitude(x) if x.dtype in dtypes.FLOATS else jnp.abs(x)


@op(method=True, inplace=True, host=True)
def neg(x: Array, name: str | None = None) -> Array:
    """`-x`."""
    return -x


@api
def positive(x: Tensor, name: str | None = None) -> Tensor:
    """`x` itself, which must not be boolean."""
    if dtype_of(x) == dtypes.BOOL:
        raise TypeError("Unary `+` is not defined for a bool Tensor.")
    return x


@op(method=True, host=True)
def sign(x: Array, name: str | None = None) -> Array:
    """-1, 0 or 1; for a complex number, the point of the unit circle in its direction.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.sign(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [-1.0, 0.0, 1.0]
    """
    xp = namespace(x)
    if x.dtype not in dtypes.COMPLEXES:
        return np.sign(x) if xp is np else jnp.where(x == 0, 0, jnp.sign(x))  # XLA's keeps -0.0
    safe = xp.where(x == 0, 1, x)
    return xp.where(x == 0, 0, safe / xp.abs(safe))


@op(method=True, inplace=True, host=True)
def floor(x: Array, name: str | None = None) -> Array:
    """Round down. The dtype stays as it is.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.floor(paddle.to_tensor([-1.5, 1.5])).tolist()
        [-2.0, 1.0]
    """
    return namespace(x).floor(x) if x.dtype in dtypes.INEXACT else x


@op(method=True, inplace=True, host=True)
def ceil(x: Array, name: str | None = None) -> Array:
    """Round up. The dtype stays as it is.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.ceil(paddle.to_tensor([-1.5, 1.5])).tolist()
        [-1.0, 2.0]
    """
    return namespace(x).ceil(x) if x.dtype in dtypes.INEXACT else x


@op(method=True, inplace=True, host=True)
def trunc(input: Array, name: str | None = None) -> Array:
    """Round towards zero."""
    return namespace(input).trunc(input) if input.dtype in dtypes.INEXACT else input


@op(method=True, inplace=True, host=True)
def round(x: Array, decimals: int = 0, name: str | None = None) -> Array:
    """Round to `decimals` places, halves to even. Integers are left as they are.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.round(paddle.to_tensor([0.5, 1.5, 2.5])).tolist()
        [0.0, 2.0, 2.0]
    """
    return namespace(x).round(widened(x), decimals).astype(x.dtype) if x.dtype in dtypes.INEXACT else x


@op(method=True, inplace=True, host=True)
def frac(x: Array, name: str | None = None) -> Array:
    """`x - trunc(x)`."""
    return x - (namespace(x).trunc(x) if x.dtype in dtypes.INEXACT else x)


@op(method=True, floating=True)
def frexp(x: Array, name: str | None = None) -> tuple[Array, Array]:
    """A mantissa of magnitude in [0.5, 1) and an exponent of 2, both in the dtype of `x`."""
    mantissa, exponent = jnp.frexp(x)
    return mantissa, exponent.astype(x.dtype)


@op(method=True, floating=True, host=True)
def deg2rad(x: Array, name: str | None = None) -> Array:
    """Degrees as radians."""
    return x * (math.pi / 180)


@op(method=True, floating=True, host=True)
def rad2deg(x: Array, name: str | None = None) -> Array:
    """Radians as degrees."""
    return x * (180 / math.pi)


@op(method=True, inplace=True, host=True)
def nan_to_num(
    x: Array,
    nan: Scalar = 0.0,
    posinf: Scalar | None = None,
    neginf: Scalar | None = None,
    name: str | None = None,
) -> Array:
    """Replace NaN and the infinities; by default the latter become the dtype's extreme finite values."""
    if x.dtype not in dtypes.FLOATS:
        return x
    xp, limits = namespace(x), ml_dtypes.finfo(x.dtype)
    result = xp.where(x == math.inf, like(limits.max if posinf is None else posinf, x), x)
    result = xp.where(x == -math.inf, like(limits.min if neginf is None else neginf, x), result)
    return xp.where(x != x, like(nan, x), result)


@op(host=True)
def _clip(x: Array, low: Scalar | None, high: Scalar | None) -> Array:
    xp = namespace(x)
    if x.dtype not in dtypes.FLOATS:
        real_only("clip", x)
        if all(each is None or operand_dtype(each) not in dtypes.FLOATS for each in (low, high)):
            ends = np.iinfo(x.dtype)
            for bound, limit in ((low, xp.maximum), (high, xp.minimum)):
                if bound is not None:
                    x = limit(x, like(xp.clip(bound, ends.min, min(ends.max, 2**63 - 1)), x))
            return x
        x = x.astype(dtypes.FLOAT32)
    limits = ml_dtypes.finfo(x.dtype)
    low = limits.min if low is None else constant(xp.asarray(low, x.dtype))
    high = limits.max if high is None else constant(xp.asarray(high, x.dtype))
    if xp is np:
        return np.minimum(high, np.maximum(low, x))  # a tie gives the second, so -0.0 stays
    raised = jnp.where(x < low, low, x)  # `maximum` would halve the gradient at the bounds
    return jnp.where(raised > high, high, raised)


@api(method=True, inplace=True)
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor:
    """Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1.

    Args:
        min, max: Numbers or one-element tensors. Leave one out to limit one side only.
        out: A tensor to write the result to.

    Example:
        >>> paddle.clip(paddle.to_tensor([-1.0, 0.0, 2.0]), 0, 1).tolist()
        [0.0, 0.0, 1.0]
    """
    if isinstance(min, int | float) and isinstance(max, int | float) and min > max:
        raise ValueError(f"(InvalidArgument) clip: min ({min}) must not exceed max ({max}).")
    return _clip(x, min, max)


_ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "relu": jax.nn.relu,
    "sigmoid": jax.nn.sigmoid,
    "softmax": jax.nn.softmax,
    "tanh": jnp.tanh,
}


def _affine(x: Array, factor: Scalar, bias: Scalar, bias_after_scale: bool) -> Array:
    wide = widened(x)
    factor, bias = constant(like(factor, wide)), constant(like(bias, wide))
    return (wide * factor + bias if bias_after_scale else (wide + bias) * factor).astype(x.dtype)


@op(method=True, inplace=True, host=lambda *args: NotImplemented if args[4] else _affine(*args[:4]))
def scale(
    x: Array,
    scale: Scalar = 1.0,
    bias: Scalar = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Array:
    """`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, both numbers are truncated first.

    Args:
        bias_after_scale: True for the first form.
        act: The name of an activation, such as "relu".
        out: A tensor to write the result to.

    Example:
        >>> paddle.scale(paddle.to_tensor([1.0, 2.0]), scale=2.0, bias=1.0).tolist()
        [3.0, 5.0]
    """
    if act and act not in _ACTIVATIONS:
        raise ValueError(f"scale: act must be one of {', '.join(_ACTIVATIONS)}; apply {act!r} to the result.")
    result = _affine(x, scale, bias, bias_after_scale)
    return _ACTIVATIONS[act](result) if act else result


@api(method=True)
def increment(x: Tensor, value: float = 1.0, name: str | None = None) -> Tensor:
    """Add `value` in place to a tensor of one element."""
    if x.size != 1:
        raise ValueError(f"(InvalidArgument) increment needs a Tensor of one element, got shape {list(x.shape)}.")
    return delivered(scale(snapshot(x), 1.0, value), x)


clamp = alias("clamp", clip, inplace=True)
negative = alias("negative", neg)
sgn = alias("sgn", sign)
