"""Batch and layer normalization. Half precision is normalized in float32."""

import functools

import jax
import jax.numpy as jnp
from jax import Array, lax

from .._core.ir.routine import rewritable


@functools.partial(jax.custom_jvp, nondiff_argnums=(1,))
def _mean_square(x: Array, axes: tuple[int, ...]) -> Array:
    """JAX's own derivative would keep `2 * x` for the backward pass, beside `x`."""
    return jnp.square(x).mean(axes, keepdims=True)


_mean_square.defjvp(lambda axes, x, dx: (_mean_square(*x, axes), 2 * (x[0] * dx[0]).mean(axes, keepdims=True)))


def _moments(x: Array, axes: tuple[int, ...]) -> tuple[Array, Array, Array, Array]:
    """`(x - pivot, mean - pivot, mean, biased variance)`, for a pivot close to the mean.

    The pivot keeps the variance from cancelling. No result depends on where it lies, so it needs no
    gradient, and that leaves the backward pass with the least possible two reductions.
    """
    x = x.astype(jnp.promote_types(x.dtype, jnp.float32))
    pivot = lax.stop_gradient(x).mean(axes, keepdims=True)
    centered = x - pivot
    offset = centered.mean(axes, keepdims=True)
    variance = _mean_square(centered, axes) - jnp.square(offset)
    variance = jnp.where(variance < 0, 0, variance)  # by rounding, when all values are equal
    return centered, offset, pivot + offset, variance


@rewritable("norm")
def batch_norm(
    x: Array, scale: Array | None, bias: Array | None, *, axis: int, epsilon: float
) -> tuple[Array, Array, Array]:
    """Normalize each channel along `axis` by the batch's statistics: `(y, mean, biased variance)`."""
    centered, offset, mean, variance = _moments(x, tuple(a for a in range(x.ndim) if a != axis % x.ndim))
    gain = lax.rsqrt(variance + epsilon)
    if scale is not None:
        gain = gain * scale.reshape(mean.shape)
    shift = -offset * gain if bias is None else bias.reshape(mean.shape) - offset * gain
    return (centered * gain + shift).astype(x.dtype), mean.ravel(), variance.ravel()


@rewritable("norm")
def layer_norm(x: Array, scale: Array | None, bias: Array | None, *, begin_axis: int, epsilon: float) -> Array:
    """Normalize over the axes from `begin_axis` on. `scale` and `bias` may be flat."""
    centered, offset, _, variance = _moments(x, tuple(range(begin_axis % x.ndim, x.ndim)))
    y = (centered - offset) * lax.rsqrt(variance + epsilon)
    if scale is not None:
        y = y * scale.reshape(x.shape[begin_axis:])
    if bias is not None:
        y = y + bias.reshape(x.shape[begin_axis:])
    return y.astype(x.dtype)
