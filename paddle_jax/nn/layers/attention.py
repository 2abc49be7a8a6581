"""Multi-head attention."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..._core import dtypes
from ..._core.access import dtype_of
from ..._core.tensor import Tensor
from ...ops import concat, matmul, zeros
from .._layer import Layer
from .._parameter import AttrLike
from ..functional import dropout, softmax
from ..functional.attention import _additive_mask, scaled_dot_product_attention
from .dense import Linear

__all__ = ["MultiHeadAttention"]

# Between `[batch, length, heads, size]` and `[batch, heads, length, size]`.
_SWAPPED = (0, 2, 1, 3)


class Cache(NamedTuple):
    """The keys and values of the steps so far, `[batch, heads, length, size]`. Each call returns a longer one."""

    k: Tensor
    v: Tensor


class StaticCache(NamedTuple):
    """Keys and values that are projected once and used at every step, such as an encoder's."""

    k: Tensor
    v: Tensor


def _convert_attention_mask(attn_mask: Tensor | None, dtype: dtypes.DTypeLike) -> Tensor | None:
    """The mask as numbers of `dtype` to add to the attention scores.

    Args:
        attn_mask: None, or a tensor. A boolean or integer one becomes very negative where it is 0, and 0
            elsewhere.

    Example:
        >>> mask = paddle.nn.layer.transformer._convert_attention_mask(paddle.to_tensor([True, False]), "float32")
        >>> (mask < 0).tolist()
        [False, True]
    """
    if attn_mask is None or dtype_of(attn_mask) == dtypes.as_numpy(dtype):
        return attn_mask
    return _additive_mask(attn_mask, dtype)


def _continued(past: Tensor, new: Tensor) -> Tensor:
    return concat([past if past.dtype == new.dtype else past.astype(new.dtype), new], 2)


class MultiHeadAttention(Layer):
    """Projects `[batch, length, features]` queries, keys and values, attends in each head, and projects back.

    Call it as `layer(query, key, value, attn_mask)`. A boolean mask is True where a query may look, the opposite
    of PyTorch's layer.

    Args:
        embed_dim: The features of queries and of the output.
        num_heads: Must divide `embed_dim`.
        dropout: The probability of dropping an attention weight while training.
        kdim, vdim: The features of keys and values; by default `embed_dim`.
        need_weights: Also return the weights, `[batch, heads, queries, keys]`.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.

    Example:
        >>> paddle.nn.MultiHeadAttention(8, 2)(paddle.ones([1, 5, 8])).shape
        paddle.Size([1, 5, 8])
    """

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

    def _in_heads(self, x: Tensor) -> Tensor:
        if x.ndim != 3:
            raise ValueError(f"(InvalidArgument) MultiHeadAttention takes 3-D inputs, got {x.ndim}-D.")
        return x.reshape((0, 0, self.num_heads, self.head_dim))

    def compute_kv(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """The projected keys and values, split into heads."""
        key, value = self._in_heads(self.k_proj(key)), self._in_heads(self.v_proj(value))
        return key.transpose(_SWAPPED), value.transpose(_SWAPPED)

    def gen_cache(self, key: Tensor, value: Any = None, type: type = Cache) -> Any:
        """A `StaticCache` of `key` and `value` projected, or a `Cache` of them as given: empty if no `value`."""
        if type is StaticCache:
            return StaticCache(*self.compute_kv(key, value))
        if value is not None:
            return Cache(key, value)
        shape = (key.shape[0], self.num_heads, 0, self.head_dim)
        return Cache(*(zeros(shape, key.dtype) for _ in range(2)))

    def _prepare_qkv(self, query: Tensor, key: Tensor, value: Tensor, cache: Any = None) -> tuple[Any, ...]:
        """Queries, keys and values split into heads, then the new cache if one was given."""
        query = self._in_heads(self.q_proj(query)).transpose(_SWAPPED)
        key, value = cache if isinstance(cache, StaticCache) else self.compute_kv(key, value)
        if isinstance(cache, Cache):
            key, value = cache = Cache(_continued(cache.k, key), _continued(cache.v, value))
        return (query, key, value) if cache is None else (query, key, value, cache)

    def _weights(self, query: Tensor, key: Tensor, mask: Tensor | None) -> Tensor:
        scores = matmul(query * self.head_dim**-0.5, key, transpose_y=True)
        weights = softmax(scores if mask is None else scores + _convert_attention_mask(mask, scores.dtype))
        return dropout(weights, self.dropout, training=self.training) if self.dropout else weights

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
        is_stock = (type(self).compute_kv, type(self)._prepare_qkv) == _STOCK_METHODS
        if is_stock and cache is None and not self.need_weights:
            heads = [self._in_heads(each) for each in (self.q_proj(query), self.k_proj(key), self.v_proj(value))]
            return self._merged(self._attended(heads, attn_mask))
        query, key, value, *extras = self._prepare_qkv(query, key, value, cache)
        if self.need_weights:
            extras.insert(0, weights := self._weights(query, key, attn_mask))
            attended = matmul(weights, value).transpose(_SWAPPED)
        else:
            attended = self._attended([each.transpose(_SWAPPED) for each in (query, key, value)], attn_mask)
        output = self._merged(attended)
        return (output, *extras) if extras else output

    def _attended(self, heads: list[Tensor], mask: Tensor | None) -> Tensor:
        if mask is not None and not mask.is_floating_point():
            mask = _additive_mask(mask, dtypes.FLOAT32)
        query, key, value = heads
        return scaled_dot_product_attention(query, key, value, mask, self.dropout, training=self.training)

    def _merged(self, attended: Tensor) -> Tensor:
        return self.out_proj(attended.flatten(2))  # type: ignore[no-any-return]


# Models override and patch these two, and `forward` must then go through them.
_STOCK_METHODS = MultiHeadAttention.compute_kv, MultiHeadAttention._prepare_qkv
