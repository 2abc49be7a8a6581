"""Rounding to a grid of integers, and back. A scale is the magnitude that the largest integer stands for."""

from __future__ import annotations

import jax.numpy as jnp
from jax import lax

from ..._core import dtypes
from ..._core.dispatch.checks import axis_index, floating_only
from ..._core.dispatch.op import Array, Scalar, op
from ...ops._numerics import widened

# By exponent and mantissa bits.
_FLOAT8 = {(4, 3): jnp.float8_e4m3fn, (5, 2): jnp.float8_e5m2}


def largest(bits: int | tuple[int, ...]) -> int:
    """The largest value of a signed integer of that many bits, or of a float8 given as (4, 3) or (5, 2)."""
    if isinstance(bits, tuple):
        if bits not in _FLOAT8:
            raise NotImplementedError(f"The bits of a float8 must be (4, 3) or (5, 2), got {bits}.")
        return int(jnp.finfo(_FLOAT8[bits]).max)
    if not 1 <= bits <= 16:
        raise ValueError(f"(InvalidArgument) The number of bits must be from 1 to 16, got {bits}.")
    return (1 << (bits - 1)) - 1


def round_away(x: Array) -> Array:
    return lax.round(x, lax.RoundingMethod.AWAY_FROM_ZERO)


def _along(scale: Array, x: Array, axis: int) -> Array:
    """One scale, one for each index of `axis`, or a matrix with a row for each group of the rows of `x`."""
    if scale.size == 1:
        return scale.reshape(())
    if scale.ndim == x.ndim > 1 and x.shape[0] % scale.shape[0] == 0:
        return jnp.repeat(scale, x.shape[0] // scale.shape[0], 0)
    axis = axis_index(axis, x.ndim, "quantize")
    if not x.ndim or scale.size != x.shape[axis]:
        raise ValueError(f"(InvalidArgument) {scale.size} scales do not fit axis {axis} of shape {list(x.shape)}.")
    return scale.reshape([-1 if each == axis else 1 for each in range(x.ndim)])


def _nonzero(scale: Array) -> Array:
    return jnp.where(scale <= 1e-30, scale + 1e-6, scale)


@op(differentiable=False)
def abs_max(x: Array, axis: int | None = None) -> Array:
    """The largest magnitude, in shape `[1]`; or that for each index of `axis`."""
    floating_only("abs_max", x)
    kept = None if axis is None else axis_index(axis, x.ndim, "abs_max")
    return jnp.abs(x).max([each for each in range(x.ndim) if each != kept], initial=0).reshape(-1)


@op(differentiable=False)
def moving_average(value: Array, total: Array, count: Array, rate: Scalar) -> tuple[Array, Array, Array]:
    """The new average, total and count."""
    total, count = rate * total + value.astype(total.dtype), rate * count + 1
    return total / count, total, count


@op(saves="nothing")
def fake_quantize(x: Array, scale: Array, bits: int = 8, axis: int = -1) -> Array:
    """`x` clipped to the scale and rounded to its grid, halves away from zero. The gradient passes unchanged."""
    floating_only("fake_quantize", x)
    exact, top = lax.stop_gradient(widened(x)), largest(bits)
    scale = _along(lax.stop_gradient(scale).astype(exact.dtype), x, axis)
    rounded = round_away(top * (1 / _nonzero(scale)) * jnp.clip(exact, -scale, scale)) * scale / top
    return rounded.astype(x.dtype) + jnp.where(jnp.isfinite(x), x - lax.stop_gradient(x), 0)


def _grid(x: Array, scale: Array, zero_point: Array, top: int, axis: int) -> tuple[Array, Array, Array]:
    """The scale, the integer that it stands for, and the zero point.

    As in Paddle, only a matrix of scales has zero points, and with them a scale is the size of one step.
    """
    if scale.ndim < 2:
        return _along(scale, x, axis), top, 0
    return (
        _along(scale, x, axis),
        jnp.where(zero_point.any(), 1, top).astype(scale.dtype),
        _along(zero_point, x, axis),
    )


@op(differentiable=False)
def quantize_linear(x: Array, scale: Array, zero_point: Array, bits: object = 8, axis: int = -1) -> Array:
    """The integers, or float8 values, for `x`, in its own dtype. Halves round to even."""
    top = largest(bits)  # type: ignore[arg-type]
    scale, unit, zero = _grid(x, scale, zero_point, top, axis)
    scaled = x.astype(dtypes.FLOAT32) / _nonzero(scale) * unit
    if isinstance(bits, tuple):
        return jnp.clip(scaled, -top, top).astype(_FLOAT8[bits]).astype(x.dtype)
    return jnp.clip(jnp.round(scaled) + zero, -top - 1, top).astype(x.dtype)


@op(differentiable=False)
def dequantize_linear(x: Array, scale: Array, zero_point: Array, bits: object = 8, axis: int = -1) -> Array:
    """What the result of `quantize_linear` stands for."""
    scale, unit, zero = _grid(x, scale, zero_point, largest(bits), axis)  # type: ignore[arg-type]
    exact = (x.astype(dtypes.FLOAT32) - zero) * scale / unit
    return exact.astype(x.dtype) if x.dtype in dtypes.FLOATS else exact


@op
def learned_step_quantize(x: Array, step: Array, offset: Array | None, low: int, high: int, axis: int) -> Array:
    """LSQ+: `x` on the grid `offset + step * k`, `low <= k <= high`, with gradients for the grid as well."""

    def damped(parameter: Array) -> Array:
        fixed = lax.stop_gradient(parameter)
        return _along(fixed + (parameter - fixed) * (max(x.size, 1) * high) ** -0.5, x, axis)

    step, offset = _nonzero(damped(step)), 0 if offset is None else damped(offset)
    position = (x - offset) / step
    fixed = lax.stop_gradient(position)
    slope = jnp.where((low <= fixed) & (fixed <= high), position - fixed, 0)
    return ((jnp.clip(round_away(fixed), low, high) + slope) * step + offset).astype(x.dtype)
