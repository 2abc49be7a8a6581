"""Rotary position embeddings."""

import jax.numpy as jnp

from ...._core import dtypes
from ...._core.dispatch import checks
from ...._core.dispatch.op import Array, namespace, op
from ...._core.dispatch.registry import api
from ...._core.tensor import Tensor
from ._norms import widened

__all__ = ["fused_partial_rope", "fused_rotary_position_embedding"]


def _turned(x: Array, sin: Array, cos: Array, adjacent: bool) -> Array:
    """Rotate pairs of the last axis: neighbours, or the matching elements of its halves."""
    xp, wide = namespace(x), widened(x)
    if adjacent:
        partner = xp.stack([-wide[..., 1::2], wide[..., ::2]], -1).reshape(x.shape)
    else:
        first, second = xp.split(wide, 2, -1)
        partner = xp.concatenate([-second, first], -1)
    return (wide * cos.astype(wide.dtype) + partner * sin.astype(wide.dtype)).astype(x.dtype)


def _at_positions(table: Array, positions: Array | None, length: int, size: int) -> Array:
    """A table of sines or cosines as `[batch or 1, length, 1, size]`."""
    rows = table[None, :, None] if table.ndim == 2 else table
    if rows.ndim != 4 or rows.shape[2:] != (1, size) or (positions is None and rows.shape[1] < length):
        raise ValueError(
            f"(InvalidArgument) sin and cos must be [n, {size}] or [1, n, 1, {size}] with n >= {length}, "
            f"got {list(table.shape)}."
        )
    return rows[:, :length] if positions is None else rows[namespace(rows).arange(len(rows))[:, None], positions]


@op(host=True)
def _rotary(
    x: Array,
    sin: Array | None,
    cos: Array | None,
    positions: Array | None,
    adjacent: bool,
    time_major: bool,
    base: float,
) -> Array:
    checks.floating_only("fused_rotary_position_embedding", x)
    if x.ndim != 4 or x.shape[3] % 2:
        raise ValueError(
            "(InvalidArgument) fused_rotary_position_embedding takes [batch, length, heads, even size] inputs, "
            f"got {list(x.shape)}."
        )
    x = x.swapaxes(0, 1) if time_major else x
    xp, length, size = namespace(x), x.shape[1], x.shape[3]
    if sin is None:
        dtype = dtypes.FLOAT64 if x.dtype == dtypes.FLOAT64 else dtypes.FLOAT32
        rates = base ** (xp.arange(0, size, 2, dtype=dtype) / -size)
        steps = xp.arange(length)[None] if positions is None else positions
        angles = steps.astype(dtype)[:, :, None, None] * (rates.repeat(2) if adjacent else xp.tile(rates, 2))
        sin, cos = xp.sin(angles), xp.cos(angles)
    else:
        sin, cos = (_at_positions(table, positions, length, size) for table in (sin, cos))
    y = _turned(x, sin, cos, adjacent)
    return y.swapaxes(0, 1) if time_major else y


@api
def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor | None, ...]:
    """`q`, `k` and `v`, each rotated by its position. Without `sin` and `cos` the angles come from the base.

    As in Paddle, `use_neox_rotary_style` pairs neighbours; without it, the two halves of a head are paired.
    """
    if (sin is None) != (cos is None):
        raise AssertionError("fused_rotary_position_embedding: give both sin and cos, or neither.")
    if sin is not None and position_ids is not None:
        position_ids = checks.in_bounds(position_ids, 0, sin.shape[sin.ndim > 2], "position_ids", ValueError)
    options = sin, cos, position_ids, use_neox_rotary_style, time_major, rotary_emb_base
    return tuple(None if x is None else _rotary(x, *options) for x in (q, k, v))


@op
def fused_partial_rope(x: Array, cos: Array, sin: Array) -> Array:
    """Rotate the last `cos.shape[-1]` features of each head: their even ones go first, then halves are paired."""
    kept = x.shape[-1] - cos.shape[-1]
    if kept < 0 or cos.shape[-1] % 2:
        raise ValueError(
            f"(InvalidArgument) fused_partial_rope cannot rotate {cos.shape[-1]} features of {x.shape[-1]}."
        )
    sorted_by_parity = jnp.concatenate([x[..., kept::2], x[..., kept + 1 :: 2]], -1)
    return jnp.concatenate([x[..., :kept], _turned(sorted_by_parity, sin, cos, False)], -1)
