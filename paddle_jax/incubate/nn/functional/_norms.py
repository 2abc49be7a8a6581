"""Normalizations and activations fused with a bias and a residual. XLA does the fusing."""

import math
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from ...._core import dtypes
from ...._core.dispatch import checks
from ...._core.dispatch.op import Array, is_traced, op
from ....ops._numerics import constant

__all__ = [
    "fast_ln",
    "fast_rms_norm",
    "fused_bias_act",
    "fused_layer_norm",
    "fused_rms_norm",
    "fused_rms_norm_ext",
]

_FLOAT8_BOUND = 448
_ACTIVATIONS: dict[str, Any] = {
    "gelu": lambda x: jax.nn.gelu(x, approximate=False),
    "relu": jax.nn.relu,
    "geglu": lambda gate, value: jax.nn.gelu(gate, approximate=False) * value,
    "swiglu": lambda gate, value: jax.nn.silu(gate) * value,
}
_COMPUTE_DTYPES = {"fp32": dtypes.FLOAT32, "fp16": dtypes.FLOAT16, "bf16": dtypes.BFLOAT16}


def widened(x: Array) -> Array:
    return x.astype(dtypes.FLOAT32) if x.dtype.itemsize < 4 else x


def _result(y: Array, dtype: Any, scale: float, round_type: int, high: float, low: float) -> Array:
    """`y` as `dtype`; with a positive `scale`, quantized to int8, or to float8 if `high` is that type's bound."""
    if scale <= 0:
        return y.astype(dtype)
    if not is_traced(y):
        raise TypeError("NumPy rounds otherwise, so this is left to the tape.")
    y = y * (scale * high)
    if high == _FLOAT8_BOUND:
        return jnp.clip(y, low, high).astype(jnp.float8_e4m3fn)
    rounded = lax.round(y, lax.RoundingMethod.AWAY_FROM_ZERO) if round_type else jnp.round(y)
    return jnp.clip(rounded, low, high).astype(jnp.int8)


def _normalized(
    name: str, x: Array, weight: Array | None, bias: Array | None, epsilon: float, first: int, centred: bool
) -> tuple[Array, Array, Array]:
    """The result over the axes from `first` on, and the mean and mean square deviation, which keep those axes."""
    checks.floating_only(name, x)
    axes = tuple(range(checks.axis_index(first, x.ndim, name), x.ndim))
    shape, x = x.shape[first:], widened(x)
    for each in (weight, bias):
        if each is not None and each.size != math.prod(shape):
            raise ValueError(
                f"(InvalidArgument) {name}: the weight and bias must match the normalized axes, {list(shape)}; "
                f"got {list(each.shape)}."
            )
    mean = x.mean(axes, keepdims=True)
    y = x - mean if centred else x
    spread = (y * y).mean(axes, keepdims=True)
    y = y * (lax.rsqrt(spread + epsilon) if is_traced(x) else 1 / np.sqrt(spread + epsilon))
    y = y if weight is None else y * weight.reshape(shape).astype(y.dtype)
    y = y if bias is None else y + bias.reshape(shape).astype(y.dtype)
    return y, constant(mean), constant(spread)


def _summed(x: Array, bias: Array | None, residual: Array | None, alpha: float) -> Array:
    total = widened(x) if bias is None else widened(x) + widened(bias)
    if residual is not None and residual.shape != x.shape:
        raise ValueError(
            f"(InvalidArgument) The residual must have the shape {list(x.shape)}, got {list(residual.shape)}."
        )
    return total if residual is None else total + alpha * widened(residual)


@op(host=True)
def fused_rms_norm(
    x: Array,
    norm_weight: Array | None,
    norm_bias: Array | None,
    epsilon: float,
    begin_norm_axis: int = 1,
    bias: Array | None = None,
    residual: Array | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Array, Array]:
    """`(rms_norm(total), total)`, where `total = x + bias + residual`."""
    total = _summed(x, bias, residual, 1.0)
    y, _, _ = _normalized("fused_rms_norm", total, norm_weight, norm_bias, epsilon, begin_norm_axis, False)
    y = _result(y, x.dtype, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
    return y, total.astype(x.dtype)


@op(host=True)
def fused_layer_norm(
    x: Array,
    norm_weight: Array | None,
    norm_bias: Array | None,
    epsilon: float,
    residual_alpha: float = 1.0,
    begin_norm_axis: int = 1,
    bias: Array | None = None,
    residual: Array | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Array, Array, Array, Array]:
    """`(layer_norm(total), total, mean, variance)`, where `total = x + bias + residual_alpha * residual`.

    With neither `norm_weight` nor `norm_bias`, nothing is normalized and the first result is `total`.
    """
    total = _summed(x, bias, residual, residual_alpha)
    y, mean, spread = _normalized(
        "fused_layer_norm", total, norm_weight, norm_bias, epsilon, begin_norm_axis, True
    )
    y = total if norm_weight is None and norm_bias is None else y
    y = _result(y, x.dtype, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
    return y, total.astype(x.dtype), mean.ravel(), spread.ravel()


@op
def fused_rms_norm_ext(
    x: Array, scale: Array, epsilon: float = 1e-05, name: str | None = None
) -> tuple[Array, Array]:
    """`(x * r * scale, r)` in the dtype of `scale`, where `r = 1 / sqrt(mean(x ** 2) + epsilon)` for each row."""
    y, _, spread = _normalized("fused_rms_norm_ext", x, scale, None, epsilon, -1, False)
    return y.astype(scale.dtype), lax.rsqrt(spread + epsilon)[..., 0]


@op
def fast_rms_norm(x: Array, scale: Array, epsilon: float = 1e-05) -> tuple[Array, Array]:
    """`fused_rms_norm_ext` under another name."""
    y, _, spread = _normalized("fast_rms_norm", x, scale, None, epsilon, -1, False)
    return y.astype(scale.dtype), lax.rsqrt(spread + epsilon)[..., 0]


@op
def fast_ln(x: Array, scale: Array, bias: Array, epsilon: float = 1e-05) -> tuple[Array, Array, Array]:
    """Layer normalization of the last axis, with each row's mean and inverse deviation."""
    y, mean, spread = _normalized("fast_ln", x, scale, bias, epsilon, -1, True)
    return y.astype(scale.dtype), mean[..., 0], lax.rsqrt(spread + epsilon)[..., 0]


@op
def fused_bias_act(
    x: Array,
    bias: Array | None = None,
    dequant_scales: Array | None = None,
    shift: Array | None = None,
    smooth: Array | None = None,
    act_method: str = "gelu",
    compute_dtype: str = "default",
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> Array:
    """`(act(x * dequant_scales + bias) + shift) * smooth`. "geglu" and "swiglu" halve the last axis."""
    if act_method not in _ACTIVATIONS:
        raise ValueError(f"(InvalidArgument) act_method must be one of {list(_ACTIVATIONS)}, got {act_method!r}.")
    dtype = x.dtype if x.dtype in dtypes.FLOATS else _COMPUTE_DTYPES.get(compute_dtype)
    if dtype is None:
        raise ValueError(f"(InvalidArgument) An integer input needs a compute_dtype of {list(_COMPUTE_DTYPES)}.")
    y = widened(x) if x.dtype in dtypes.FLOATS else x.astype(dtypes.FLOAT32)
    y = y if dequant_scales is None else y * dequant_scales
    y = y if bias is None else y + widened(bias)
    y = _ACTIVATIONS[act_method](*jnp.split(y, 2 if act_method.endswith("glu") else 1, -1))
    y = y if shift is None else y + widened(shift)
    y = y if smooth is None else y * widened(smooth)
    return _result(y, dtype, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
