"""Batch and layer normalization."""

import jax.numpy as jnp
from jax import Array, lax


def _standardize(x: Array, axes: tuple[int, ...], epsilon: float) -> tuple[Array, Array, Array]:
    x = x.astype(jnp.promote_types(x.dtype, jnp.float32))
    mean = x.mean(axes, keepdims=True)
    variance = jnp.square(x - mean).mean(axes, keepdims=True)
    return (x - mean) * lax.rsqrt(variance + epsilon), mean, variance


def batch_norm(
    x: Array, scale: Array | None, bias: Array | None, *, axis: int, epsilon: float
) -> tuple[Array, Array, Array]:
    """Normalize each channel along `axis` by the batch's statistics: `(y, mean, biased variance)`."""
    axes = tuple(a for a in range(x.ndim) if a != axis % x.ndim)
    y, mean, variance = _standardize(x, axes, epsilon)
    y = y if scale is None else y * scale.reshape(mean.shape)
    y = y if bias is None else y + bias.reshape(mean.shape)
    return y.astype(x.dtype), mean.ravel(), variance.ravel()


def layer_norm(x: Array, scale: Array | None, bias: Array | None, *, begin_axis: int, epsilon: float) -> Array:
    """Normalize over the axes from `begin_axis` on. `scale` and `bias` may be flat."""
    y, _, _ = _standardize(x, tuple(range(begin_axis % x.ndim, x.ndim)), epsilon)
    y = y if scale is None else y * scale.reshape(x.shape[begin_axis:])
    y = y if bias is None else y + bias.reshape(x.shape[begin_axis:])
    return y.astype(x.dtype)
