"""Paddle's FlashAttention entry points. They give the same results through the plain formula."""

from typing import Any

import jax.numpy as jnp

from ..._core import checks
from ..._core.convert import int_tuple
from ..._core.op import Array, namespace, op
from ..._core.registry import api
from ..._core.tensor import Tensor
from .attention import fused_attention, scaled_dot_product_attention, sdp_kernel

__all__ = [
    "flash_attention",
    "flash_attn_unpadded",
    "flashmask_attention",
    "scaled_dot_product_attention",
    "sdp_kernel",
]


def _refuse(function: str, **options: Any) -> None:
    for option, value in options.items():
        if isinstance(value, Tensor) or value:
            raise NotImplementedError(f"{function}: `{option}` is not supported; leave it at its default")


@api
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`(output, weights or None)` for `[batch, length, heads, size]` inputs.

    With `causal`, the last query lines up with the last key.
    """
    _refuse("flash_attention", fixed_seed_offset=fixed_seed_offset, rng_name=rng_name)
    diagonal = key.shape[-3] - query.shape[-3] if causal else None
    result = fused_attention(
        query, key, value, dropout=dropout, training=training, diagonal=diagonal, scale=softmax_scale,
        with_weights=return_softmax,
    )  # fmt: skip
    return result if return_softmax else (result, None)


@op(host=True, work=lambda query_starts, key_starts, queries, keys, causal: queries * keys)
def _packed_mask(query_starts: Array, key_starts: Array, queries: int, keys: int, causal: bool) -> Array:
    xp = namespace(query_starts)
    rows, columns = xp.arange(queries), xp.arange(keys)
    row_owner = xp.searchsorted(query_starts, rows, side="right")
    column_owner = xp.searchsorted(key_starts, columns, side="right")
    seen = row_owner[:, None] == column_owner
    if causal:
        seen = seen & ((rows - query_starts[row_owner])[:, None] >= columns - key_starts[column_owner])
    return seen


@api
def flash_attn_unpadded(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, None]:
    """`flash_attention` on sequences packed as `[total length, heads, size]`, which start at `cu_seqlens`.

    Memory grows with the square of the total length.
    """
    _refuse(
        "flash_attn_unpadded",
        return_softmax=return_softmax,
        fixed_seed_offset=fixed_seed_offset,
        rng_name=rng_name,
    )
    mask = _packed_mask(cu_seqlens_q, cu_seqlens_k, len(query), len(key), causal)
    error = ValueError("(InvalidArgument) flash_attn_unpadded: cu_seqlens must end at the total lengths.")
    mask = checks.require(mask, (cu_seqlens_q[-1] == len(query)) & (cu_seqlens_k[-1] == len(key)), error)
    return fused_attention(query, key, value, mask=mask, dropout=dropout, training=training, scale=scale), None


@op
def _column_mask(
    bounds: Array | None, queries: int, keys: int, heads: int, causal: bool, window: tuple[int, ...] | None
) -> Array:
    rows, columns = jnp.arange(queries)[:, None], jnp.arange(keys)
    ahead = columns - rows - (keys - queries)
    seen = ahead <= (0 if causal else keys)
    if window is not None:
        seen &= (ahead >= -window[0]) & (ahead <= window[-1])
    if bounds is None:
        return seen
    count = bounds.shape[-1]
    if bounds.ndim != 4 or count not in ((1, 2) if causal else (2, 4)) or heads % bounds.shape[1]:
        raise ValueError(
            "(InvalidArgument) flashmask_attention: startend_row_indices must be [batch, key heads or 1, keys, n] "
            f"with n 1 or 2 if causal and 2 or 4 if not, got {list(bounds.shape)}."
        )
    edges = [bounds[:, :, None, :, index] for index in range(count)]
    if count == (1 if causal else 2):
        edges = [edges[0], queries] if causal else [edges[0], queries, 0, edges[1]]
    for start, end in zip(edges[::2], edges[1::2]):
        seen = seen & ((rows < start) | (rows >= end))
    return seen if bounds.shape[1] == 1 else seen.repeat(heads // bounds.shape[1], 1)


@api
def flashmask_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    startend_row_indices: Tensor | None = None,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    window_size: Any = None,
    return_softmax_lse: bool = False,
    return_seed_offset: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
    block_mask: Tensor | None = None,
) -> Tensor:
    """Attention in which each key is hidden from ranges of queries, or from those beyond `window_size`.

    The last axis of `startend_row_indices` holds the (start, end) of one range if `causal`, else of two. In the
    short form, one number or two, the first range runs to the last query and the second from the first.
    """
    _refuse(
        "flashmask_attention", return_softmax_lse=return_softmax_lse, return_seed_offset=return_seed_offset,
        fixed_seed_offset=fixed_seed_offset, rng_name=rng_name, block_mask=block_mask,
    )  # fmt: skip
    window = None if window_size is None else int_tuple(window_size)
    mask = _column_mask(startend_row_indices, query.shape[1], key.shape[1], query.shape[2], causal, window)
    return fused_attention(query, key, value, mask=mask, dropout=dropout, training=training, scale=softmax_scale)
