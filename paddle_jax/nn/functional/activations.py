"""Activation functions. Gradients at kinks are Paddle's."""

import functools
import math

import jax
import numpy as np
from jax import lax

from ..._core import place, random
from ..._core.backends import host
from ..._core.dispatch import mutation
from ..._core.dispatch.checks import axis_index
from ..._core.dispatch.op import Array, Scalar, namespace
from ..._core.dispatch.registry import api, in_place
from ..._core.dtypes import DTypeLike
from ..._core.tensor import Tensor, snapshot
from ...ops import sigmoid, tanh
from ...ops.softmaxes import _softmax, probabilities
from ._numerics import (
    along,
    constant,
    float_op,
    is_traced,
    keeping_its_slope,
    like,
    log_logistic,
    log_sum_exp,
    logistic,
    shifted,
    where,
)

__all__ = [
    "celu", "elu", "elu_", "gelu", "glu", "gumbel_softmax", "hardshrink", "hardsigmoid", "hardswish", "hardtanh",
    "hardtanh_", "leaky_relu", "leaky_relu_", "log_sigmoid", "log_softmax", "logsigmoid", "maxout", "mish",
    "prelu", "relu", "relu6", "relu_", "rrelu", "selu", "sigmoid", "silu", "softmax", "softmax_", "softplus",
    "softshrink", "softsign", "swiglu", "swish", "tanh", "tanh_", "tanhshrink", "thresholded_relu",
    "thresholded_relu_",
]  # fmt: skip

SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772
_activation = functools.partial(float_op, elementwise=True)


def _clamp(x: Array, low: float, high: float) -> Array:
    """Unlike `clip`, its gradient is 0 at both bounds."""
    return where(x <= low, low, where(x >= high, high, x))


def _exponential_below_zero(x: Array, alpha: float, width: float = 1) -> Array:
    xp = namespace(x)
    return where(x > 0, x, alpha * xp.expm1(where(x > 0, 0, x) / width))


def _softplus(x: Array, threshold: float) -> Array:
    return where(x > threshold, x, -log_logistic(-x))


@jax.custom_jvp
def _rectified(x: Array) -> Array:
    return where(x > 0, x, 0)


# The next layer keeps the result anyway. Asked of `x`, an accelerator would store the answer beside it.
_rectified.defjvps(lambda tangent, y, x: where(y > 0, tangent, 0))


@_activation(saves="output")
def relu(x: Array, name: str | None = None) -> Array:
    """`max(x, 0)`; NaN gives 0.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.relu(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [0.0, 0.0, 2.0]
    """
    if not is_traced(x):
        return namespace(x).fmax(x, 0)
    return where(x > 0, x, 0) if place.traits().on_host else _rectified(x)


@_activation(saves="output")
def relu6(x: Array, name: str | None = None) -> Array:
    """`min(max(x, 0), 6)`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.relu6(paddle.to_tensor([-1.0, 3.0, 9.0])).tolist()
        [0.0, 3.0, 6.0]
    """
    return _clamp(x, 0, 6)


@_activation()
def leaky_relu(x: Array, negative_slope: float = 0.01, name: str | None = None) -> Array:
    """`x`, times `negative_slope` where it is negative.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.leaky_relu(paddle.to_tensor([-1.0, 0.0, 2.0]), 0.5).tolist()
        [-0.5, 0.0, 2.0]
    """
    return where(x >= 0, x, negative_slope * x)


@float_op()
def prelu(x: Array, weight: Array, data_format: str = "NCHW", name: str | None = None) -> Array:
    """`leaky_relu` with a learned slope: one for all elements, or one per channel."""
    if weight.ndim > 1:
        raise AssertionError(f"prelu: weight must have at most one axis, got shape {list(weight.shape)}.")
    if weight.size == 1:
        slope = weight.reshape(())
    elif data_format not in ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC"):
        raise ValueError(f'prelu: data_format must be like "NCHW" or "NHWC", got {data_format!r}.')
    elif x.ndim < 2 or x.shape[axis := 1 if data_format[1] == "C" else -1] != weight.size:
        raise AssertionError(f"prelu: {weight.size} slopes do not fit the {data_format} shape {list(x.shape)}.")
    else:
        slope = along(weight, axis, x.ndim)
    return where(x > 0, x, like(slope, x) * x)


@float_op()
def _random_slope(x: Array, lower: float, upper: float, key: Scalar) -> Array:
    return where(x >= 0, x, x * (lower + (upper - lower) * random.uniform(key, x.shape, x.dtype)))


@api
def rrelu(
    x: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = True, name: str | None = None
) -> Tensor:
    """`leaky_relu` with slopes drawn between `lower` and `upper`; their mean outside training."""
    if not 0 <= lower <= upper <= 1:
        raise ValueError(f"rrelu needs 0 <= lower <= upper <= 1, got lower={lower} and upper={upper}.")
    return _random_slope(x, lower, upper, random.next_key()) if training else leaky_relu(x, (lower + upper) / 2)


@_activation()
def elu(x: Array, alpha: float = 1.0, name: str | None = None) -> Array:
    """`x` above 0, else `alpha * (exp(x) - 1)`."""
    return _exponential_below_zero(x, alpha)


@_activation()
def celu(x: Array, alpha: float = 1.0, name: str | None = None) -> Array:
    """`x` above 0, else `alpha * (exp(x / alpha) - 1)`."""
    if alpha == 0:
        raise ZeroDivisionError("celu: alpha must not be 0.")
    return _exponential_below_zero(x, alpha, alpha)


@_activation(saves="output")
def selu(x: Array, scale: float = SELU_SCALE, alpha: float = SELU_ALPHA, name: str | None = None) -> Array:
    """`scale * elu(x, alpha)`."""
    if scale <= 1 or alpha < 0:
        raise ValueError(f"selu needs scale > 1 and alpha >= 0, got scale={scale} and alpha={alpha}.")
    return scale * _exponential_below_zero(x, alpha)


@_activation()
@keeping_its_slope
def gelu(x: Array, approximate: bool | str = False, name: str | None = None) -> Array:
    """`x` times the normal distribution function of `x`, or its tanh approximation if True or "tanh".

    Args:
        x: A tensor of any shape, which the result keeps.
        approximate: False or "none" is the exact form.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.gelu(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.159,  0.   ,  1.954], dtype=float32)
    """
    if approximate not in (True, False, "tanh", "none"):
        raise ValueError(f'gelu: approximate must be a bool, "tanh" or "none", got {approximate!r}.')
    if approximate in (True, "tanh"):
        return 0.5 * x * (1 + namespace(x).tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return 0.5 * x * (1 + (lax.erf if is_traced(x) else host.erf)(x * math.sqrt(0.5)))


@_activation(takes_complex=True)
@keeping_its_slope
def swish(x: Array, name: str | None = None) -> Array:
    """`x * sigmoid(x)`."""
    return x * logistic(x)


@api
def silu(x: Tensor, inplace: bool = False, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`.

    Args:
        x: A tensor of any shape, which the result keeps.
        inplace: Write the result to the input.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.silu(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.269,  0.   ,  1.762], dtype=float32)
    """
    return mutation.write(x, swish(snapshot(x))) if inplace else swish(x)


@_activation()
@keeping_its_slope
def mish(x: Array, name: str | None = None) -> Array:
    """`x * tanh(softplus(x))`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.mish(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.303,  0.   ,  1.944], dtype=float32)
    """
    return x * namespace(x).tanh(_softplus(x, 20))


@_activation()
def softplus(x: Array, beta: float = 1, threshold: float = 20, name: str | None = None) -> Array:
    """`log(1 + exp(beta * x)) / beta`; just `x` once `beta * x` is above `threshold`.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.softplus(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([0.313, 0.693, 2.127], dtype=float32)
    """
    return _softplus(beta * x, threshold) / beta


@_activation(takes_complex=True)
def log_sigmoid(x: Array, name: str | None = None) -> Array:
    """`log(sigmoid(x))`."""
    return log_logistic(x)


@_activation(takes_complex=True)
def softsign(x: Array, name: str | None = None) -> Array:
    """`x / (1 + |x|)`."""
    return x / (1 + abs(x))


@_activation()
def tanhshrink(x: Array, name: str | None = None) -> Array:
    """`x - tanh(x)`."""
    return x - namespace(x).tanh(x)


@_activation()
def hardtanh(x: Array, min: float = -1.0, max: float = 1.0, name: str | None = None) -> Array:
    """`x` limited to `[min, max]`."""
    return _clamp(x, min, max)


@_activation(saves="output")
def hardsigmoid(x: Array, slope: float = 0.1666667, offset: float = 0.5, name: str | None = None) -> Array:
    """`slope * x + offset` limited to `[0, 1]`."""
    return _clamp(slope * x + offset, 0, 1)


@_activation()
@keeping_its_slope
def hardswish(x: Array, name: str | None = None) -> Array:
    """`x * relu6(x + 3) / 6`."""
    return x * _clamp(x + 3, 0, 6) / 6


@_activation()
def hardshrink(x: Array, threshold: float = 0.5, name: str | None = None) -> Array:
    """`x`, or 0 where `|x|` is below `threshold`."""
    return where(abs(x) < threshold, 0, x)


@_activation()
def softshrink(x: Array, threshold: float = 0.5, name: str | None = None) -> Array:
    """`x` moved `threshold` towards 0, stopping there."""
    if threshold < 0:
        raise ValueError(f"softshrink: threshold must be 0 or more, got {threshold}.")
    xp = namespace(x)
    return where(abs(x) <= threshold, 0, x - threshold * xp.sign(x))


@_activation()
def thresholded_relu(x: Array, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> Array:
    """`x` above `threshold`, else `value`."""
    return where(x > threshold, x, value)


def _halves(name: str, x: Array, axis: int) -> list[Array]:
    axis = axis_index(axis, x.ndim, name)
    if not x.ndim or x.shape[axis] % 2:
        raise ValueError(f"(InvalidArgument) {name}: axis {axis} must have an even size, got {list(x.shape)}.")
    return namespace(x).split(x, 2, axis)


@float_op()
def glu(x: Array, axis: int = -1, name: str | None = None) -> Array:
    """The first half of `x` along `axis`, times the sigmoid of the second."""
    value, gate = _halves("glu", x, axis)
    return value * logistic(gate)


@float_op()
def swiglu(x: Array, y: Array | None = None, name: str | None = None) -> Array:
    """`silu(x) * y`; without `y`, the two are the halves of the last axis."""
    gate, value = _halves("swiglu", x, -1) if y is None else (x, y)
    return gate * logistic(gate) * value


@float_op()
def maxout(x: Array, groups: int, axis: int = 1, name: str | None = None) -> Array:
    """The largest of each run of `groups` channels. On a tie, the first gets the gradient."""
    if x.ndim != 4 or axis not in (1, -1, 3) or groups < 1 or x.shape[axis] % groups:
        raise ValueError(
            f"maxout needs four axes, with channels divisible by {groups} on axis 1 or 3; "
            f"got shape {list(x.shape)} and axis {axis}."
        )
    axis %= 4
    runs = x.reshape((*x.shape[:axis], x.shape[axis] // groups, groups, *x.shape[axis + 1 :]))
    return namespace(x).take_along_axis(runs, runs.argmax(axis + 1, keepdims=True), axis + 1).squeeze(axis + 1)


def _axis(x: Array, axis: int, name: str) -> int | None:
    axis = axis_index(axis, x.ndim, name)
    return axis if x.ndim else None


@api
def softmax(x: Tensor, axis: int = -1, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`exp(x)` scaled to sum to 1 along `axis`, after casting `x` to `dtype`.

    Args:
        x: Scores of any shape, which the result keeps. -inf gives a probability of 0.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.softmax(paddle.to_tensor([0.0, 1.0])).numpy().round(3)
        array([0.269, 0.731], dtype=float32)
    """
    return _softmax(x if dtype is None else x.astype(dtype), axis)


def _log_softmax_on_host(x: Array, axis: int) -> Array:
    if x.dtype.kind != "f" or not x.ndim or not x.size:
        return _log_softmax.__wrapped__(x, axis)
    x = x - np.maximum.reduce(x, axis, keepdims=True)
    return np.subtract(x, np.log(np.add.reduce(np.exp(x), axis, keepdims=True)), x)


@float_op(host=_log_softmax_on_host, saves="output")
def _log_softmax(x: Array, axis: int) -> Array:
    over = _axis(x, axis, "log_softmax")
    x = shifted(x, over)
    return x - log_sum_exp(x, over)


@api
def log_softmax(x: Tensor, axis: int = -1, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`log(softmax(x))`, computed without underflow.

    Args:
        x: Scores of any shape, which the result keeps.
        axis: The axis of the classes.
        dtype: What to cast `x` to first.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.log_softmax(paddle.to_tensor([0.0, 1000.0])).tolist()
        [-1000.0, 0.0]
    """
    return _log_softmax(x if dtype is None else x.astype(dtype), axis)


@float_op()
def _gumbel_softmax(x: Array, temperature: Scalar, hard: bool, axis: int, key: Scalar) -> Array:
    xp, over = namespace(x), _axis(x, axis, "gumbel_softmax")
    noise = -xp.log(-xp.log(xp.maximum(random.uniform(key, x.shape, x.dtype), 1e-20)))
    soft = probabilities((x + noise) / temperature, over)
    if not hard or over is None:
        return soft
    winner = along(xp.arange(x.shape[over]), over, x.ndim) == soft.argmax(over, keepdims=True)
    return like(winner, x) + (soft - constant(soft))


@api
def gumbel_softmax(
    x: Tensor, temperature: float = 1.0, hard: bool = False, axis: int = -1, name: str | None = None
) -> Tensor:
    """A differentiable draw from the logits `x`. If `hard` it is one-hot, with the soft draw's gradient."""
    if temperature <= 0:
        raise ValueError(f"(InvalidArgument) gumbel_softmax: temperature must be positive, got {temperature}.")
    return _gumbel_softmax(x, temperature, hard, axis, random.next_key())


logsigmoid = log_sigmoid
relu_, elu_, leaky_relu_, hardtanh_ = map(in_place, (relu, elu, leaky_relu, hardtanh))
thresholded_relu_, softmax_ = in_place(thresholded_relu), in_place(softmax)
tanh_ = Tensor.tanh_  # type: ignore[attr-defined]
