"""Paddle's FlashAttention entry points. They give the same results through the plain formula."""

from typing import Any

from ..._core import checks
from ..._core.op import Array, namespace, op
from ..._core.registry import api
from ..._core.tensor import Tensor
from .attention import fused_attention, scaled_dot_product_attention, sdp_kernel

__all__ = ["flash_attention", "flash_attn_unpadded", "scaled_dot_product_attention", "sdp_kernel"]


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
