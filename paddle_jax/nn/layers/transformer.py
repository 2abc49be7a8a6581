"""The Transformer, and its encoder and decoder."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any

from ... import ops
from ..._core.tensor import Tensor
from .. import functional as F
from .._layer import Layer
from .._parameter import ParamAttr
from .attention import Cache, MultiHeadAttention, StaticCache, _convert_attention_mask
from .containers import LayerList
from .dense import Linear
from .dropouts import Dropout
from .normalization import LayerNorm

__all__ = [
    "Transformer",
    "TransformerDecoder",
    "TransformerDecoderLayer",
    "TransformerEncoder",
    "TransformerEncoderLayer",
]


def _convert_param_attr_to_list(param_attr: Any, n: int) -> list[Any]:
    """One attribute for each of `n` parts. Copies of a named one are numbered."""
    attrs = ParamAttr._to_attr(param_attr)
    if isinstance(attrs, list):
        if len(attrs) != n:
            raise AssertionError(f"Expected one attribute or a list of {n}, got a list of {len(attrs)}")
        return attrs
    copies = [copy.copy(attrs) for _ in range(n)]
    for index, each in enumerate(copies):
        if each and each.name:
            each.name += f"_{index}"
    return copies


class _Block(Layer):
    """One or more attentions and a feed-forward net, each inside a residual connection with a layer norm."""

    _attentions: tuple[str, ...]

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        layer_norm_eps: float = 1e-05,
    ) -> None:
        config = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        super().__init__()
        if min(d_model, nhead, dim_feedforward) <= 0:
            raise AssertionError("d_model, nhead and dim_feedforward must be positive")
        self._config, self.normalize_before = config, normalize_before
        parts = len(self._attentions) + 1
        attrs = list(zip(*(_convert_param_attr_to_list(each, parts) for each in (weight_attr, bias_attr))))
        for name, (weights, biases) in zip(self._attentions, attrs):
            rate = dropout if attn_dropout is None else attn_dropout
            setattr(self, name, MultiHeadAttention(d_model, nhead, rate, weight_attr=weights, bias_attr=biases))
        self.linear1 = Linear(d_model, dim_feedforward, *attrs[-1])
        self.dropout = Dropout(dropout if act_dropout is None else act_dropout)
        self.linear2 = Linear(dim_feedforward, d_model, *attrs[-1])
        for part in range(1, parts + 1):
            setattr(self, f"norm{part}", LayerNorm(d_model, layer_norm_eps))
        for part in range(1, parts + 1):
            setattr(self, f"dropout{part}", Dropout(dropout))
        self.activation = getattr(F, activation)

    def _attend(
        self,
        attention: Layer,
        norm: Layer,
        dropout: Layer,
        x: Tensor,
        memory: Tensor | None,
        mask: Any,
        cache: Any,
    ) -> tuple[Tensor, Any]:
        """`x` attends to `memory`, or to itself. Also returns the new cache."""
        query = norm(x) if self.normalize_before else x
        source = query if memory is None else memory
        mask = None if mask is None else _convert_attention_mask(mask, x.dtype)
        if cache is None:
            attended = attention(query, source, source, mask)
        else:
            attended, cache = attention(query, source, source, mask, cache)
        x = x + dropout(attended)
        return x if self.normalize_before else norm(x), cache

    def _feed_forward(self, norm: Layer, dropout: Layer, x: Tensor) -> Tensor:
        hidden = self.activation(self.linear1(norm(x) if self.normalize_before else x))
        x = x + dropout(self.linear2(self.dropout(hidden)))
        return x if self.normalize_before else norm(x)


class TransformerEncoderLayer(_Block):
    """Self-attention, then a feed-forward net. `weight_attr` and `bias_attr` may list one attribute for each."""

    _attentions = ("self_attn",)

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Cache | None = None) -> Any:
        """The output, and with a `cache`, the new one too."""
        x, cache = self._attend(self.self_attn, self.norm1, self.dropout1, src, None, src_mask, cache)
        x = self._feed_forward(self.norm2, self.dropout2, x)
        return x if cache is None else (x, cache)

    def gen_cache(self, src: Tensor) -> Cache:
        return self.self_attn.gen_cache(src, type=Cache)


class TransformerDecoderLayer(_Block):
    """Self-attention, attention to the encoder's output, then a feed-forward net."""

    _attentions = ("self_attn", "cross_attn")

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Sequence[Any] | None = None,
    ) -> Any:
        """The output, and with a `cache` from `gen_cache`, the new one too."""
        growing, fixed = (None, None) if cache is None else cache
        x, growing = self._attend(self.self_attn, self.norm1, self.dropout1, tgt, None, tgt_mask, growing)
        x, fixed = self._attend(self.cross_attn, self.norm2, self.dropout2, x, memory, memory_mask, fixed)
        x = self._feed_forward(self.norm3, self.dropout3, x)
        return x if cache is None else (x, (growing, fixed))

    def gen_cache(self, memory: Tensor) -> tuple[Cache, StaticCache]:
        return self.self_attn.gen_cache(memory, type=Cache), self.cross_attn.gen_cache(memory, memory, StaticCache)


class _Stack(Layer):
    """`first`, then fresh layers with its settings, then an optional norm."""

    def __init__(self, first: Layer, num_layers: int, norm: Layer | None) -> None:
        super().__init__()
        self.layers = LayerList([type(first)(**first._config) if index else first for index in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _through_layers(self, x: Tensor, cache: Any, *inputs: Tensor, **masks: Any) -> Any:
        masks = {name: _convert_attention_mask(mask, x.dtype) for name, mask in masks.items()}
        caches = []
        for index, layer in enumerate(self.layers):
            if cache is None:
                x = layer(x, *inputs, **masks)
            else:
                x, updated = layer(x, *inputs, **masks, cache=cache[index])
                caches.append(updated)
        x = x if self.norm is None else self.norm(x)
        return x if cache is None else (x, caches)


class TransformerEncoder(_Stack):
    """`num_layers` layers like `encoder_layer`, which is the first of them, then `norm` if given."""

    def __init__(self, encoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(encoder_layer, num_layers, norm)

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Sequence[Cache] | None = None) -> Any:
        """The output, and with a `cache` from `gen_cache`, the new one too."""
        return self._through_layers(src, cache, src_mask=src_mask)

    def gen_cache(self, src: Tensor) -> list[Cache]:
        return [layer.gen_cache(src) for layer in self.layers]


class TransformerDecoder(_Stack):
    """`num_layers` layers like `decoder_layer`, which is the first of them, then `norm` if given.

    Call it with `tgt` and the encoder's `memory`, both `[batch, length, features]`. It is causal only if
    `tgt_mask` says so.

    Example:
        >>> decoder = paddle.nn.TransformerDecoder(paddle.nn.TransformerDecoderLayer(8, 2, 16), num_layers=2)
        >>> decoder(paddle.ones([1, 3, 8]), paddle.ones([1, 5, 8])).shape
        paddle.Size([1, 3, 8])
    """

    def __init__(self, decoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(decoder_layer, num_layers, norm)

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Sequence[Any] | None = None,
    ) -> Any:
        """The output, and with a `cache` from `gen_cache`, the new one too."""
        return self._through_layers(tgt, cache, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def gen_cache(self, memory: Tensor, do_zip: bool = False) -> list[Any]:
        """A pair of caches for each layer; with `do_zip`, all the first ones and all the second ones."""
        caches = [layer.gen_cache(memory) for layer in self.layers]
        return list(zip(*caches)) if do_zip else caches


def _for_encoder_and_decoder(attr: Any) -> tuple[Any, Any]:
    """A list is for (everything), (attention, feed-forward) or (self-attention, cross-attention, feed-forward)."""
    if not isinstance(attr, list | tuple):
        return attr, attr
    if not 1 <= len(attr) <= 3:
        raise AssertionError(f"Expected one attribute or a list of 1 to 3, got a list of {len(attr)}")
    return [attr[0], attr[-1]], [attr[0], attr[1 if len(attr) == 3 else 0], attr[-1]]


class Transformer(Layer):
    """An encoder and a decoder, each ending in a layer norm. Inputs are `[batch, length, d_model]`."""

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        custom_encoder: Layer | None = None,
        custom_decoder: Layer | None = None,
    ) -> None:
        super().__init__()
        self.d_model, self.nhead = d_model, nhead
        shared = (
            d_model,
            nhead,
            dim_feedforward,
            dropout,
            activation,
            attn_dropout,
            act_dropout,
            normalize_before,
        )
        encoding, decoding = zip(_for_encoder_and_decoder(weight_attr), _for_encoder_and_decoder(bias_attr))
        if custom_encoder is None:
            first: Layer = TransformerEncoderLayer(*shared, *encoding)
            custom_encoder = TransformerEncoder(first, num_encoder_layers, LayerNorm(d_model))
        if custom_decoder is None:
            first = TransformerDecoderLayer(*shared, *decoding)
            custom_decoder = TransformerDecoder(first, num_decoder_layers, LayerNorm(d_model))
        self.encoder, self.decoder = custom_encoder, custom_decoder

    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Tensor | None = None,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
    ) -> Tensor:
        memory = self.encoder(src, src_mask=_convert_attention_mask(src_mask, src.dtype))
        tgt_mask, memory_mask = (_convert_attention_mask(mask, tgt.dtype) for mask in (tgt_mask, memory_mask))
        return self.decoder(tgt, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def generate_square_subsequent_mask(self, length: int | Tensor) -> Tensor:
        """The causal mask: `-inf` above the diagonal and 0 elsewhere."""
        return ops.triu(ops.full([length, length], -math.inf), 1)
