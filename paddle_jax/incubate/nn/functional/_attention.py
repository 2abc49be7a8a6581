"""Attention on padded batches."""

import jax.numpy as jnp

from ...._core import dtypes
from ...._core.dispatch.op import Array, op
from ...._core.dispatch.registry import api
from ...._core.tensor import Tensor
from ....nn.functional.flash_attention import flash

__all__ = ["fused_dot_product_attention", "variable_length_memory_efficient_attention"]


@op
def _padding_bias(
    lengths: Array, key_lengths: Array, bias: Array | None, queries: int, keys: int, causal: bool, shift: int
) -> Array:
    rows, columns = jnp.arange(queries)[:, None], jnp.arange(keys)
    seen = (rows < lengths.reshape(-1, 1, 1, 1)) & (columns < key_lengths.reshape(-1, 1, 1, 1) + shift)
    if causal:
        seen &= columns <= rows + shift
    added = jnp.zeros((), dtypes.FLOAT32) if bias is None else bias[..., :queries, :keys]
    return jnp.where(seen, added, -jnp.inf)


@api
def variable_length_memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    seq_lens: Tensor,
    kv_seq_lens: Tensor,
    mask: Tensor | None = None,
    scale: float | None = None,
    causal: bool = False,
    pre_cache_length: int = 0,
) -> Tensor:
    """Attention on `[batch, heads, length, size]` within each sequence's lengths; the padding gives zeros.

    `mask` is added to the scores. `pre_cache_length` keys come before the `kv_seq_lens` that are counted.
    """
    bias = _padding_bias(seq_lens, kv_seq_lens, mask, query.shape[2], key.shape[2], causal, pre_cache_length)
    result = flash(query.swapaxes(1, 2), key.swapaxes(1, 2), value.swapaxes(1, 2), mask=bias, scale=scale)
    return result.swapaxes(1, 2)  # type: ignore[no-any-return]


@api
def fused_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scaling_factor: float | None = None,
    training: bool = True,
    name: str | None = None,
) -> Tensor:
    """Attention on `[batch, length, heads, size]`; a floating-point mask is added to the scores."""
    return flash(query, key, value, dropout_p, training, causal=is_causal, mask=attn_mask, scale=scaling_factor)  # type: ignore[no-any-return]
