"""Normalization by the statistics of a batch, a sample or a neighbourhood. Half precision computes in float32."""

import functools
import math
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from ..._core import dtypes
from ..._core.dispatch import checks, mutation
from ..._core.dispatch.op import Array, Ints, Scalar, op
from ..._core.dispatch.registry import api
from ..._core.ir.value import Shape
from ..._core.tensor import Tensor
from ..._lowerings import norm as lowering

__all__ = ["batch_norm", "group_norm", "instance_norm", "layer_norm", "local_response_norm", "rms_norm"]

_CHANNELS_FIRST = ("NC", "NCL", "NCHW", "NCDHW")
_CHANNELS_LAST = ("NLC", "NHWC", "NDHWC")


def _wide(x: Array) -> np.dtype:
    return dtypes.FLOAT32 if x.dtype.itemsize < 4 else x.dtype


def _channel_axis(name: str, x: Array, data_format: str, least_rank: int = 2) -> int:
    if data_format not in _CHANNELS_FIRST + _CHANNELS_LAST:
        known = ", ".join(_CHANNELS_FIRST + _CHANNELS_LAST)
        raise ValueError(f"(InvalidArgument) {name}: data_format must be one of {known}, got {data_format!r}.")
    if x.ndim < least_rank:
        raise ValueError(f"(InvalidArgument) {name}: x needs {least_rank} or more axes, got {list(x.shape)}.")
    return x.ndim - 1 if data_format in _CHANNELS_LAST else 1


def _check_inputs(name: str, x: Array, size: int, **vectors: Array | None) -> None:
    """Each vector has `size` elements and the dtype of `x`, or float32 where `x` has half precision."""
    checks.floating_only(name, x)
    for role, vector in vectors.items():
        if vector is None:
            continue
        if vector.size != size:
            raise ValueError(
                f"(InvalidArgument) {name}: an input of shape {list(x.shape)} has {size} features to normalize, "
                f"but its {role} is made for {vector.size}."
            )
        if vector.dtype != _wide(x):
            checks.same_dtype(name, x, vector)


def _along(vector: Array, x: Array, axis: int) -> Array:
    return vector.astype(_wide(x)).reshape([vector.size if each == axis else 1 for each in range(x.ndim)])


def _affine(y: Array, weight: Array | None, bias: Array | None, axis: int) -> Array:
    y = y if weight is None else y * _along(weight, y, axis)
    return y if bias is None else y + _along(bias, y, axis)


@op
def _batch_norm(
    x: Array,
    mean: Array,
    variance: Array,
    weight: Array | None,
    bias: Array | None,
    momentum: Scalar,
    epsilon: float,
    data_format: str,
) -> tuple[Array, Array, Array]:
    """The result, then the new running mean and variance."""
    axis = _channel_axis("batch_norm", x, data_format)
    _check_inputs("batch_norm", x, x.shape[axis], mean=mean, variance=variance, weight=weight, bias=bias)
    if x.size <= x.shape[axis]:  # one value per channel has no spread, and Paddle passes it through
        return x, mean, variance
    y, *moments = lowering.batch_norm(x, weight, bias, axis=axis, epsilon=epsilon)
    new_mean, new_variance = (
        (momentum * old + (1 - momentum) * lax.stop_gradient(new).reshape(old.shape)).astype(old.dtype)
        for old, new in zip((mean, variance), moments)
    )
    return y, new_mean, new_variance


@op
def _frozen_batch_norm(
    x: Array, mean: Array, variance: Array, weight: Array | None, bias: Array | None, epsilon: float, layout: str
) -> Array:
    axis = _channel_axis("batch_norm", x, layout)
    _check_inputs("batch_norm", x, x.shape[axis], mean=mean, variance=variance, weight=weight, bias=bias)
    mean, variance = (lax.stop_gradient(_along(each, x, axis)) for each in (mean, variance))
    gain = _affine(lax.rsqrt(variance + epsilon), weight, None, axis)
    return _affine((x - mean) * gain, None, bias, axis).astype(x.dtype)


@api
def batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    data_format: str = "NCHW",
    use_global_stats: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """`(x - mean) / sqrt(variance + epsilon) * weight + bias` for each channel.

    In training the statistics are the batch's, with the biased variance, and each running one is set to
    `momentum * running + (1 - momentum) * batch`. `use_global_stats`, unless None, overrides `training`.
    """
    if not training if use_global_stats is None else use_global_stats:
        return _frozen_batch_norm(x, running_mean, running_var, weight, bias, epsilon, data_format)
    y, mean, variance = _batch_norm(x, running_mean, running_var, weight, bias, momentum, epsilon, data_format)
    mutation.assign(running_mean, mean)
    mutation.assign(running_var, variance)
    return y


def _trailing_size(name: str, x: Array, shape: Shape) -> int:
    if not shape or x.shape[-len(shape) :] != shape:
        raise ValueError(
            f"(InvalidArgument) {name}: the shape of x must end in normalized_shape, {list(shape)}, "
            f"got {list(x.shape)}."
        )
    return math.prod(shape)


def _layer_norm_on_host(
    x: Array, shape: Shape, weight: Array | None, bias: Array | None, epsilon: float, name: str | None
) -> Array:
    size = _trailing_size("layer_norm", x, shape)
    _check_inputs("layer_norm", x, size, weight=weight, bias=bias)
    rows = x.reshape(-1, size)
    y = rows - np.add.reduce(rows, 1, keepdims=True) / size
    y /= np.sqrt(np.vecdot(y, y)[:, None] / size + epsilon)
    if weight is not None:
        y *= weight.ravel()
    if bias is not None:
        y += bias.ravel()
    return y.reshape(x.shape)


@op(host=_layer_norm_on_host)
def layer_norm(
    x: Array,
    normalized_shape: Ints,
    weight: Array | None = None,
    bias: Array | None = None,
    epsilon: float = 1e-05,
    name: str | None = None,
) -> Array:
    """Give the last axes of `x`, whose sizes are `normalized_shape`, mean 0 and variance 1; scale and shift."""
    _check_inputs("layer_norm", x, _trailing_size("layer_norm", x, normalized_shape), weight=weight, bias=bias)
    return lowering.layer_norm(x, weight, bias, begin_axis=x.ndim - len(normalized_shape), epsilon=epsilon)


@op
def rms_norm(
    input: Array, normalized_shape: Ints, weight: Array | None = None, eps: float = 1e-05, name: str | None = None
) -> tuple[Array, Array]:
    """`(input * r * weight, r)`, where `r = 1 / sqrt(mean(input ** 2) + eps)` over the last axes is flat."""
    _check_inputs("rms_norm", input, _trailing_size("rms_norm", input, normalized_shape), weight=weight)
    x, first = input.astype(_wide(input)), input.ndim - len(normalized_shape)
    inverse = lax.rsqrt(jnp.square(x).mean(tuple(range(first, x.ndim)), keepdims=True) + eps)
    y = x * inverse if weight is None else x * inverse * weight.reshape(normalized_shape)
    return y.astype(input.dtype), inverse.ravel()


@op
def _group_norm(
    x: Array, num_groups: int, epsilon: float, weight: Array | None, bias: Array | None, data_format: str
) -> Array:
    axis = _channel_axis("group_norm", x, data_format)
    _check_inputs("group_norm", x, x.shape[axis], weight=weight, bias=bias)
    if num_groups < 1 or x.shape[axis] % num_groups:
        raise ValueError(
            f"(InvalidArgument) group_norm: {x.shape[axis]} channels do not make {num_groups} groups."
        )
    return lowering.group_norm(x, weight, bias, axis=axis, groups=num_groups, epsilon=epsilon)


def _epsilon_may_trail(function: Any) -> Any:
    @functools.wraps(function)
    def reordering(*args: Any, **kwargs: Any) -> Any:
        if len(args) > 2 and not isinstance(args[2], int | float):
            return function(*args[:2], **dict(zip(("weight", "bias", "epsilon"), args[2:])), **kwargs)
        return function(*args, **kwargs)

    return reordering


@api
@_epsilon_may_trail
def group_norm(
    x: Tensor, num_groups: int, epsilon: float = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None,
    data_format: str = "NCHW", name: str | None = None,
) -> Tensor:  # fmt: skip
    """Normalize each of `num_groups` runs of channels within each sample, then scale and shift each channel.

    PyTorch's order, `(x, num_groups, weight, bias, eps)`, works too.
    """
    return _group_norm(x, num_groups, epsilon, weight, bias, data_format)  # type: ignore[no-any-return]


@op
def _instance_norm(x: Array, weight: Array | None, bias: Array | None, epsilon: float, data_format: str) -> Array:
    axis = _channel_axis("instance_norm", x, data_format)
    _check_inputs("instance_norm", x, x.shape[axis], weight=weight, bias=bias)
    return lowering.group_norm(x, weight, bias, axis=axis, groups=x.shape[axis], epsilon=epsilon)


@api
def instance_norm(
    x: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.9,
    eps: float = 1e-05,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Normalize each channel of each sample, then scale and shift it.

    The running statistics are read only where `use_input_stats` is False. As in Paddle, they are never updated.
    """
    if use_input_stats:
        return _instance_norm(x, weight, bias, eps, data_format)
    if running_mean is None or running_var is None:
        raise ValueError("(InvalidArgument) instance_norm: use_input_stats=False needs the running statistics.")
    return _frozen_batch_norm(x, running_mean, running_var, weight, bias, eps, data_format)


@op
def local_response_norm(
    x: Array,
    size: int,
    alpha: float = 0.0001,
    beta: float = 0.75,
    k: float = 1.0,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Array:
    """`x / (k + alpha * mean(x ** 2)) ** beta`, with the mean over `size` neighbouring channels."""
    axis = _channel_axis("local_response_norm", x, data_format, least_rank=3)
    checks.floating_only("local_response_norm", x)
    if size < 1:
        raise ValueError(f"(InvalidArgument) local_response_norm: size must be positive, got {size}.")
    edges = [(size // 2, (size - 1) // 2) if each == axis else (0, 0) for each in range(x.ndim)]
    window = [size if each == axis else 1 for each in range(x.ndim)]
    sums = lax.reduce_window(jnp.square(x.astype(_wide(x))), 0.0, lax.add, window, (1,) * x.ndim, edges)
    return (x / (k + alpha / size * sums) ** beta).astype(x.dtype)


@op
def _spectral_norm(weight: Array, u: Array, v: Array, axis: int, iterations: int, epsilon: float) -> Array:
    """`weight` over its largest singular value, estimated by power iteration from `u` and `v`."""
    checks.same_dtype("SpectralNorm", weight, u, v)
    matrix = jnp.moveaxis(weight, axis, 0).reshape(weight.shape[axis], -1)
    fixed, u, v = lax.stop_gradient((matrix, u, v))
    for _ in range(iterations):
        v = u @ fixed
        v = v / (jnp.linalg.norm(v) + epsilon)
        u = fixed @ v
        u = u / (jnp.linalg.norm(u) + epsilon)
    return weight / (u @ matrix @ v)
