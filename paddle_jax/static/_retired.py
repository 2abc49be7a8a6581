"""Ops that only Programs of version 1 name, spelled out in today's."""

from typing import Any

from .._core import dtypes
from .._core.tensor import Tensor
from ..nn.functional.attention import _additive_mask, fused_attention
from ..ops import concat
from ._catalog import register

_SWAPPED = (0, 2, 1, 3)


@register("layers.split_heads")
def _split_heads(x: Tensor, heads: int) -> Tensor:
    return x if x.ndim == 4 else x.reshape((0, 0, heads, x.shape[2] // heads)).transpose(_SWAPPED)


@register("layers.cache_heads")
def _cache_heads(
    key: Tensor, value: Tensor, past_key: Tensor | None, past_value: Tensor | None, heads: int
) -> tuple[Tensor, ...]:
    pairs = (past_key, _split_heads(key, heads)), (past_value, _split_heads(value, heads))
    return tuple(new if past is None else concat([past.astype(new.dtype), new], 2) for past, new in pairs)


@register("layers.multi_head")
def _multi_head(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    heads: int,
    mask: Tensor | None,
    seed: Any,
    probability: float | None,
    with_weights: bool,
) -> Any:
    if mask is not None and not mask.is_floating_point():
        mask = _additive_mask(mask, dtypes.FLOAT32)
    split = (_split_heads(each, heads).transpose(_SWAPPED) for each in (query, key, value))
    found = fused_attention(*split, mask=mask, dropout=probability or 0.0, seed=seed, with_weights=with_weights)
    return (found[0].flatten(2), found[1]) if with_weights else found.flatten(2)
