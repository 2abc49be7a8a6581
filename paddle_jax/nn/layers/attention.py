"""Multi-head attention."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..._core import dtypes
from ..._core.access import dtype_of
from ..._core.tensor import Tensor
from ...ops import zeros
from .._layer import Layer
from .._parameter import AttrLike
from ..functional._attend import check_dropout
from ..functional.attention import _additive_mask, _cache_heads, _multi_head, _split_heads
from .dense import Linear

__all__ = ["MultiHeadAttention"]


class Cache(NamedTuple):
    """The keys and values of the steps so far, `[batch, heads, length, size]`. Each call returns a longer one."""

    k: Tensor
    v: Tensor


class StaticCache(NamedTuple):
    """Keys and values that are projected once and used at every step, such as an encoder's."""

    k: Tensor
    v: Tensor


def _convert_attention_mask(attn_mask: Tensor | None, dtype: dtypes.DTypeLike) -> Tensor | None:
    """The mask as numbers of `dtype` to add to the attention scores."""
    if attn_mask is None or dtype_of(attn_mask) == dtypes.as_numpy(dtype):
        return attn_mask
    return _additive_mask(attn_mask, dtype)


class MultiHeadAttention(Layer):
    """Projects `[batch, length, features]` queries, keys and values, attends in each head, and projects back."""

    Cache = Cache
    StaticCache = StaticCache

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        kdim: int | None = None,
        vdim: int | None = None,
        need_weights: bool = False,
        weight_attr: AttrLike = None,
        bias_attr: AttrLike = None,
    ) -> None:
        super().__init__()
        if embed_dim <= 0 or num_heads <= 0 or embed_dim % num_heads:
            raise AssertionError(
                f"embed_dim must be a positive multiple of num_heads, got {embed_dim}, {num_heads}"
            )
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = (embed_dim if size is None else size for size in (kdim, vdim))
        self.dropout, self.need_weights = dropout, need_weights
        self.q_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)
        self.k_proj = Linear(self.kdim, embed_dim, weight_attr, bias_attr)
        self.v_proj = Linear(self.vdim, embed_dim, weight_attr, bias_attr)
        self.out_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)

    def compute_kv(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """The projected keys and values, split into heads."""
        return _cache_heads(self.k_proj(key), self.v_proj(value), None, None, self.num_heads)

    def gen_cache(self, key: Tensor, value: Any = None, type: type = Cache) -> Any:
        """A `StaticCache` of `key` and `value` projected, or a `Cache` of them as given: empty if no `value`."""
        if type is StaticCache:
            return StaticCache(*self.compute_kv(key, value))
        if value is not None:
            return Cache(key, value)
        shape = (key.shape[0], self.num_heads, 0, self.head_dim)
        return Cache(*(zeros(shape, key.dtype) for _ in range(2)))

    def _keys_and_values(self, key: Tensor, value: Tensor, cache: Any) -> tuple[Any, ...]:
        """What to attend to, and the new cache. Heads are split here only where a cache or a subclass needs it."""
        if isinstance(cache, StaticCache):
            return cache.k, cache.v, cache
        if type(self).compute_kv is _STOCK_COMPUTE_KV:
            key, value = self.k_proj(key), self.v_proj(value)
        else:
            key, value = self.compute_kv(key, value)
        if isinstance(cache, Cache):
            key, value = cache = Cache(*_cache_heads(key, value, cache.k, cache.v, self.num_heads))
        return key, value, cache

    def _prepare_qkv(self, query: Tensor, key: Tensor, value: Tensor, cache: Any = None) -> tuple[Any, ...]:
        """For subclasses: queries, keys and values split into heads, then the new cache if one was given."""
        query = self.q_proj(query)
        key, value, cache = self._keys_and_values(key, value, cache)
        split = tuple(_split_heads(each, self.num_heads) for each in (query, key, value))
        return split if cache is None else (*split, cache)

    def forward(
        self,
        query: Tensor,
        key: Tensor | None = None,
        value: Tensor | None = None,
        attn_mask: Tensor | None = None,
        cache: Any = None,
    ) -> Any:
        """The output; in a tuple with the weights if `need_weights`, and with the new cache if one was given.

        `key` and `value` default to `query`. A floating-point mask is added to the scores; a boolean or integer
        one hides the positions where it is 0.
        """
        key, value = query if key is None else key, query if value is None else value
        if type(self)._prepare_qkv is _STOCK_PREPARE_QKV:
            query = self.q_proj(query)
            key, value, cache = self._keys_and_values(key, value, cache)
        elif cache is None:
            query, key, value = self._prepare_qkv(query, key, value, cache)
        else:
            query, key, value, cache = self._prepare_qkv(query, key, value, cache)
        dropout = check_dropout(self.dropout, self.training)
        attended = _multi_head(query, key, value, self.num_heads, attn_mask, *dropout, self.need_weights)
        merged, *extras = attended if self.need_weights else (attended,)
        if cache is not None:
            extras.append(cache)
        output = self.out_proj(merged)
        return (output, *extras) if extras else output


# Models override and patch these two, and `forward` must then go through them.
_STOCK_COMPUTE_KV, _STOCK_PREPARE_QKV = MultiHeadAttention.compute_kv, MultiHeadAttention._prepare_qkv
