"""Masked softmaxes, and the marker of a loss."""

import jax
import jax.numpy as jnp

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, op

__all__ = ["identity_loss", "softmax_mask_fuse", "softmax_mask_fuse_upper_triangle"]


def _scores(name: str, x: Array) -> Array:
    checks.floating_only(name, x)
    if x.ndim != 4:
        raise ValueError(f"(InvalidArgument) {name} takes [batch, heads, queries, keys], got {list(x.shape)}.")
    return x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))


@op
def softmax_mask_fuse(x: Array, mask: Array, name: str | None = None) -> Array:
    """`softmax(x + mask)` over the keys."""
    scores = _scores("softmax_mask_fuse", x)
    return jax.nn.softmax(scores + jnp.broadcast_to(mask, x.shape).astype(scores.dtype)).astype(x.dtype)


@op
def softmax_mask_fuse_upper_triangle(x: Array) -> Array:
    """A causal softmax: row `i` is spread over columns 0 to `i`."""
    scores = _scores("softmax_mask_fuse_upper_triangle", x)
    return jax.nn.softmax(jnp.where(jnp.tri(x.shape[2], x.shape[3], dtype=bool), scores, -jnp.inf)).astype(x.dtype)


@op
def identity_loss(x: Array, reduction: str | int = "none") -> Array:
    """`x`, reduced by "sum" (or 0), "mean" (1) or "none" (2)."""
    kind = reduction.lower() if isinstance(reduction, str) else reduction
    if kind not in ("sum", "mean", "none", 0, 1, 2):
        raise ValueError(f"identity_loss: reduction must be 'sum', 'mean' or 'none', got {reduction!r}.")
    return x.sum() if kind in ("sum", 0) else x.mean() if kind in ("mean", 1) else x
