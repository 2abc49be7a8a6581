"""Batch, group and layer normalization. Half precision is normalized in float32."""

import functools
from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array, lax

from .._core.ir.routine import rewritable


@functools.partial(jax.custom_jvp, nondiff_argnums=(1,))
def _mean_square(x: Array, axes: tuple[int, ...]) -> Array:
    """JAX's own derivative would keep `2 * x` for the backward pass, beside `x`."""
    return jnp.square(x).mean(axes, keepdims=True)


_mean_square.defjvp(lambda axes, x, dx: (_mean_square(*x, axes), 2 * (x[0] * dx[0]).mean(axes, keepdims=True)))


def _moments(
    x: Array, axes: tuple[int, ...], pooled: Callable[[Array], Array] = lambda means: means
) -> tuple[Array, Array, Array, Array]:
    """`(x - pivot, mean - pivot, mean, biased variance)`, for a pivot close to the mean.

    The pivot keeps the variance from cancelling. No result depends on where it lies, so it needs no
    gradient, and that leaves the backward pass with the least possible two reductions.
    Means are taken along `axes`, and then `pooled`.
    """
    x = x.astype(jnp.promote_types(x.dtype, jnp.float32))
    pivot = pooled(lax.stop_gradient(x).mean(axes, keepdims=True))
    centered = x - pivot
    offset = pooled(centered.mean(axes, keepdims=True))
    variance = pooled(_mean_square(centered, axes)) - jnp.square(offset)
    variance = jnp.where(variance < 0, 0, variance)  # by rounding, when all values are equal
    return centered, offset, pivot + offset, variance


def _scaled(
    centered: Array, offset: Array, variance: Array, scale: Array | None, bias: Array | None, axis: int
) -> Array:
    shape = [size if each == axis % centered.ndim else 1 for each, size in enumerate(centered.shape)]
    gain = lax.rsqrt(variance) if scale is None else lax.rsqrt(variance) * scale.reshape(shape)
    shift = -offset * gain if bias is None else bias.reshape(shape) - offset * gain
    return centered * gain + shift


@rewritable("norm")
def batch_norm(
    x: Array, scale: Array | None, bias: Array | None, *, axis: int, epsilon: float
) -> tuple[Array, Array, Array]:
    """Normalize each channel along `axis` by the batch's statistics: `(y, mean, biased variance)`."""
    centered, offset, mean, variance = _moments(x, tuple(a for a in range(x.ndim) if a != axis % x.ndim))
    return (
        _scaled(centered, offset, variance + epsilon, scale, bias, axis).astype(x.dtype),
        mean.ravel(),
        variance.ravel(),
    )


@rewritable("norm")
def group_norm(
    x: Array, scale: Array | None, bias: Array | None, *, axis: int, groups: int, epsilon: float
) -> Array:
    """Normalize runs of channels in each sample. Only means are regrouped, so `x` may be stored in any way."""
    channels = x.shape[axis]

    def pooled(means: Array) -> Array:
        apart = means.reshape(x.shape[0], groups, channels // groups)
        return jnp.broadcast_to(apart.mean(2, keepdims=True), apart.shape).reshape(means.shape)

    centered, offset, _, variance = _moments(x, tuple(a for a in range(1, x.ndim) if a != axis % x.ndim), pooled)
    return _scaled(centered, offset, variance + epsilon, scale, bias, axis).astype(x.dtype)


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
