"""The interface of xFormers' attention."""

from ..._core.tensor import Tensor
from .attn_bias import (
    AttentionBias,
    BlockDiagonalCausalMask,
    BlockDiagonalMask,
    LowerTriangularMask,
    LowerTriangularMaskWithTensorBias,
)
from .functional import fused_dot_product_attention

__all__ = [
    "BlockDiagonalCausalMask",
    "BlockDiagonalMask",
    "LowerTriangularMask",
    "LowerTriangularMaskWithTensorBias",
    "memory_efficient_attention",
]


def memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | AttentionBias | None = None,
    p: float = 0.0,
    scale: float | None = None,
    training: bool = True,
) -> Tensor:
    """Attention on `[batch, length, heads, size]`. `attn_bias` is added to the scores, which are all computed."""
    if isinstance(attn_bias, AttentionBias):
        attn_bias = attn_bias.materialize([query.shape[1], key.shape[1]], query.dtype)
    return fused_dot_product_attention(query, key, value, attn_bias, p, False, scale, training)
