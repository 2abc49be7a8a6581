"""PyTorch's multi-head attention layer."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...nn.initializer import XavierNormal
from ._layers import Linear
from .functional import linear


def _additive(mask: Tensor, like: Tensor) -> Tensor:
    if mask.dtype.name != "BOOL":
        return mask.astype(like.dtype)  # type: ignore[no-any-return]
    return mask.astype(like.dtype) * (ops.finfo(like.dtype).min / 2)  # type: ignore[no-any-return]


class MultiheadAttention(nn.Layer):
    """Attention over `[length, batch, features]`, or with `batch_first` the other way round.

    A boolean mask is True where a query may not look.
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(dtype=dtype or "float32")
        if embed_dim % num_heads:
            raise AssertionError(f"num_heads must divide embed_dim, got {num_heads} and {embed_dim}.")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = kdim or embed_dim, vdim or embed_dim
        self.dropout, self.batch_first = dropout, batch_first
        self.add_bias_kv, self.add_zero_attn = add_bias_kv, add_zero_attn
        self._qkv_same_embed_dim = is_packed = self.kdim == self.vdim == embed_dim

        def parameter(exists: bool, *shape: int, initializer: Any = None) -> Any:
            return self.create_parameter(shape, bool(exists), self._dtype, len(shape) != 2, initializer, device)

        self.in_proj_weight = parameter(is_packed, 3 * embed_dim, embed_dim)
        self.in_proj_bias = parameter(is_packed and bias, 3 * embed_dim)
        for name, size in zip("qkv", (embed_dim, self.kdim, self.vdim)):
            setattr(self, f"{name}_proj_weight", parameter(not is_packed, embed_dim, size))
        for name in "qkv":
            setattr(self, f"{name}_proj_bias", parameter(bias and not is_packed, embed_dim))
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, self._dtype)
        self.bias_k = parameter(add_bias_kv, 1, 1, embed_dim, initializer=XavierNormal())
        self.bias_v = parameter(add_bias_kv, 1, 1, embed_dim, initializer=XavierNormal())

    def _projections(self, kind: str) -> list[Any]:
        packed = getattr(self, f"in_proj_{kind}")
        return [getattr(self, f"{name}_proj_{kind}") for name in "qkv"] if packed is None else packed.chunk(3)

    def _heads(self, x: Tensor, extra: Tensor | None = None, add_zero: bool = False) -> Tensor:
        if extra is not None:
            x = ops.concat([x, ops.zeros_like(x[:, :1]) + extra], 1)
        if add_zero:
            x = ops.concat([x, ops.zeros_like(x[:, :1])], 1)
        return x.reshape([0, 0, self.num_heads, self.head_dim]).transpose([0, 2, 1, 3])  # type: ignore[no-any-return]

    def _bias(self, q: Tensor, keys: int, attn_mask: Any, key_padding_mask: Any, is_causal: bool) -> Any:
        """What the masks add to the scores, or None."""
        if attn_mask is None and is_causal:
            attn_mask = ops.ones([q.shape[2], keys], "bool").triu(1)
        if attn_mask is not None and attn_mask.ndim == 3:
            attn_mask = attn_mask.unflatten(0, [-1, self.num_heads])
        if key_padding_mask is not None:
            if key_padding_mask.shape[-1] != keys:
                raise AssertionError(
                    f"key_padding_mask must cover {keys} keys, got {list(key_padding_mask.shape)}."
                )
            key_padding_mask = key_padding_mask.reshape([-1, 1, 1, keys])
        terms = [_additive(each, q) for each in (attn_mask, key_padding_mask) if each is not None]
        if not terms:
            return None
        return F.pad(
            sum(terms[1:], terms[0]), [0, self.add_bias_kv + self.add_zero_attn], pad_from_left_axis=False
        )

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The result, and the attention weights if they are needed."""
        is_batched = query.ndim == 3
        inputs = [
            each.unsqueeze(0) if not is_batched else each if self.batch_first else each.swapaxes(0, 1)
            for each in (query, key, value)
        ]
        q, k, v = map(linear, inputs, self._projections("weight"), self._projections("bias"))
        q = self._heads(q)
        bias = self._bias(q, k.shape[1], attn_mask, key_padding_mask, is_causal)
        k, v = self._heads(k, self.bias_k, self.add_zero_attn), self._heads(v, self.bias_v, self.add_zero_attn)
        scores = ops.matmul(q, k, transpose_y=True) * self.head_dim**-0.5
        weights = F.dropout(
            F.softmax(scores if bias is None else scores + bias), self.dropout, training=self.training
        )
        result = self.out_proj((weights @ v).transpose([0, 2, 1, 3]).flatten(2))
        weights = weights.mean(1) if average_attn_weights else weights
        if not is_batched:
            result, weights = result[0], weights[0]
        elif not self.batch_first:
            result = result.swapaxes(0, 1)
        return result, weights if need_weights else None
