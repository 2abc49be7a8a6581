"""Layers over the fused functions, with Paddle's parameter names and layouts."""

from typing import Any

from ..._core import dtypes
from ..._core.tensor import Tensor
from ..._unsupported import unsupported
from ...nn import Dropout, Layer
from ...nn._parameter import AttrLike
from ...nn.initializer import Constant
from ...nn.layers.attention import _convert_attention_mask
from ...nn.layers.transformer import _convert_param_attr_to_list
from . import functional
from .functional._blocks import refuse_ring

__all__ = [
    "FusedBiasDropoutResidualLayerNorm",
    "FusedDropout",
    "FusedDropoutAdd",
    "FusedFeedForward",
    "FusedLinear",
    "FusedMultiHeadAttention",
    "FusedMultiTransformer",
    "FusedTransformerEncoderLayer",
]

FusedMultiTransformer = unsupported(
    "paddle.incubate.nn.FusedMultiTransformer", "Stack FusedTransformerEncoderLayer, or use nn.TransformerEncoder."
)


class _Fused(Layer):
    def __init__(self, nranks: int = 1, ring_id: int = -1, **sizes: int) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        refuse_ring(ring_id)
        if nranks != 1:
            raise AssertionError("`nranks` above 1 needs a `ring_id`; use fleet's parallel layers instead.")
        for name, size in sizes.items():
            if size <= 0:
                raise AssertionError(f"{type(self).__name__}: {name} must be positive, got {size}.")

    def _bias(self, shape: list[int], attr: AttrLike) -> Any:
        return self.create_parameter(shape, attr, is_bias=True)

    def _norm(self, size: int, scale_attr: AttrLike, bias_attr: AttrLike, used: bool = True) -> tuple[Any, Any]:
        if not used:
            return None, None
        return self.create_parameter([size], scale_attr, None, False, Constant(1.0)), self._bias([size], bias_attr)


class FusedLinear(_Fused):
    """`Linear`, whose weight is `[out, in]` with `transpose_weight`."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: AttrLike = None,
        bias_attr: AttrLike = None,
        transpose_weight: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        shape = [out_features, in_features] if transpose_weight else [in_features, out_features]
        self.weight = self.create_parameter(shape, weight_attr)
        self.bias = self._bias([out_features], bias_attr)
        self.transpose_weight, self.name = transpose_weight, name

    def forward(self, input: Tensor) -> Tensor:
        return functional.fused_linear(input, self.weight, self.bias, self.transpose_weight)


class FusedDropout(Dropout):
    """`Dropout`, with fewer options."""

    def __init__(self, p: float = 0.5, axis: Any = None, mode: str = "upscale_in_train", name: Any = None) -> None:
        super().__init__(p, axis=axis, mode=mode, name=name)


class FusedDropoutAdd(Layer):
    """`dropout(x) + y`."""

    def __init__(self, p: float = 0.5, mode: str = "upscale_in_train", name: str | None = None) -> None:
        super().__init__()
        self.p, self.mode, self.name = p, mode, name

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return functional.fused_dropout_add(x, y, self.p, self.training, self.mode)

    def extra_repr(self) -> str:
        return f"p={self.p}, mode={self.mode}"


class FusedBiasDropoutResidualLayerNorm(_Fused):
    """`layer_norm(dropout(x + linear_bias) + residual)`."""

    def __init__(
        self,
        embed_dim: int,
        dropout_rate: float = 0.5,
        weight_attr: AttrLike = None,
        bias_attr: AttrLike = None,
        epsilon: float = 1e-05,
        name: str | None = None,
    ) -> None:
        super().__init__(embed_dim=embed_dim)
        self.linear_bias = self._bias([embed_dim], bias_attr)
        self.ln_scale, self.ln_bias = self._norm(embed_dim, weight_attr, bias_attr)
        self.embed_dim, self.dropout_rate, self._epsilon, self.name = embed_dim, dropout_rate, epsilon, name

    def forward(self, x: Tensor, residual: Tensor) -> Tensor:
        return functional.fused_bias_dropout_residual_layer_norm(
            x,
            residual,
            self.linear_bias,
            self.ln_scale,
            self.ln_bias,
            self.dropout_rate,
            self._epsilon,
            self.training,
        )


class FusedMultiHeadAttention(_Fused):
    """Self-attention with its residual and normalization."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout_rate: float = 0.5,
        attn_dropout_rate: float = 0.5,
        kdim: int | None = None,
        vdim: int | None = None,
        normalize_before: bool = False,
        need_weights: bool = False,
        qkv_weight_attr: AttrLike = None,
        qkv_bias_attr: AttrLike = None,
        linear_weight_attr: AttrLike = None,
        linear_bias_attr: AttrLike = None,
        pre_ln_scale_attr: AttrLike = None,
        pre_ln_bias_attr: AttrLike = None,
        ln_scale_attr: AttrLike = None,
        ln_bias_attr: AttrLike = None,
        epsilon: float = 1e-05,
        nranks: int = 1,
        ring_id: int = -1,
        transpose_qkv_wb: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(nranks, ring_id, embed_dim=embed_dim, num_heads=num_heads)
        if embed_dim % num_heads:
            raise AssertionError(f"embed_dim, {embed_dim}, must be a multiple of num_heads, {num_heads}.")
        if need_weights or {kdim, vdim} - {None, embed_dim}:
            raise AssertionError("For `need_weights`, `kdim` or `vdim`, use nn.MultiHeadAttention.")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout_rate, self.attn_dropout_rate, self._epsilon = dropout_rate, attn_dropout_rate, epsilon
        self.normalize_before, self.transpose_qkv_wb, self.name = normalize_before, transpose_qkv_wb, name
        outputs = [3 * embed_dim] if transpose_qkv_wb else [3, num_heads, self.head_dim]
        shape = [embed_dim, *outputs] if transpose_qkv_wb else [*outputs, embed_dim]
        self.qkv_weight = self.create_parameter(shape, qkv_weight_attr)
        self.qkv_bias = self._bias(outputs, qkv_bias_attr)
        self.linear_weight = self.create_parameter([embed_dim, embed_dim], linear_weight_attr)
        self.linear_bias = self._bias([embed_dim], linear_bias_attr)
        before = normalize_before
        self.pre_ln_scale, self.pre_ln_bias = self._norm(embed_dim, pre_ln_scale_attr, pre_ln_bias_attr, before)
        self.ln_scale, self.ln_bias = self._norm(embed_dim, ln_scale_attr, ln_bias_attr, not before)

    def forward(
        self, query: Tensor, key: Any = None, value: Any = None, attn_mask: Any = None, cache: Any = None
    ) -> Any:
        if any(each is not None and each is not query for each in (key, value)):
            raise NotImplementedError("This layer only attends to its query; use nn.MultiHeadAttention.")
        return functional.fused_multi_head_attention(
            query, self.qkv_weight, self.linear_weight, self.normalize_before, self.pre_ln_scale, self.pre_ln_bias,
            self.ln_scale, self.ln_bias, self._epsilon, self.qkv_bias, self.linear_bias, cache,
            _convert_attention_mask(attn_mask, query.dtype), self.dropout_rate, self.attn_dropout_rate,
            self._epsilon, self.training, num_heads=self.num_heads, transpose_qkv_wb=self.transpose_qkv_wb,
        )  # fmt: skip


class FusedFeedForward(_Fused):
    """A Transformer's two linear maps, with their residual and normalization."""

    def __init__(
        self,
        d_model: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        epsilon: float = 1e-05,
        activation: str = "relu",
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        linear1_weight_attr: AttrLike = None,
        linear1_bias_attr: AttrLike = None,
        linear2_weight_attr: AttrLike = None,
        linear2_bias_attr: AttrLike = None,
        ln1_scale_attr: AttrLike = None,
        ln1_bias_attr: AttrLike = None,
        ln2_scale_attr: AttrLike = None,
        ln2_bias_attr: AttrLike = None,
        nranks: int = 1,
        ring_id: int = -1,
        name: str | None = None,
    ) -> None:
        super().__init__(nranks, ring_id, d_model=d_model, dim_feedforward=dim_feedforward)
        self._dropout_rate, self._act_method, self._epsilon, self.name = dropout_rate, activation, epsilon, name
        self._act_dropout_rate = dropout_rate if act_dropout_rate is None else act_dropout_rate
        self._normalize_before = normalize_before
        self._linear1_weight = self.create_parameter([d_model, dim_feedforward], linear1_weight_attr)
        self._linear1_bias = self._bias([dim_feedforward], linear1_bias_attr)
        self._linear2_weight = self.create_parameter([dim_feedforward, d_model], linear2_weight_attr)
        self._linear2_bias = self._bias([d_model], linear2_bias_attr)
        self._ln1_scale, self._ln1_bias = self._norm(d_model, ln1_scale_attr, ln1_bias_attr, normalize_before)
        self._ln2_scale, self._ln2_bias = self._norm(d_model, ln2_scale_attr, ln2_bias_attr, not normalize_before)

    def forward(self, src: Tensor, cache: Any = None) -> Tensor:
        return functional.fused_feedforward(
            src, self._linear1_weight, self._linear2_weight, self._linear1_bias, self._linear2_bias,
            self._ln1_scale, self._ln1_bias, self._ln2_scale, self._ln2_bias, self._act_dropout_rate,
            self._dropout_rate, self._act_method, self._epsilon, self._epsilon, self._normalize_before,
            self.training,
        )  # fmt: skip


class FusedTransformerEncoderLayer(Layer):
    """`FusedMultiHeadAttention`, then `FusedFeedForward`. An attribute may be a pair, with one for each."""

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        activation: str = "relu",
        attn_dropout_rate: float | None = None,
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        first, second = zip(_convert_param_attr_to_list(weight_attr, 2), _convert_param_attr_to_list(bias_attr, 2))
        attention_rate = dropout_rate if attn_dropout_rate is None else attn_dropout_rate
        self.normalize_before = normalize_before
        self.fused_attn = FusedMultiHeadAttention(
            d_model, nhead, dropout_rate, attention_rate, None, None, normalize_before, False, *first * 4
        )
        self.ffn = FusedFeedForward(
            d_model,
            dim_feedforward,
            dropout_rate,
            1e-5,
            activation,
            act_dropout_rate,
            normalize_before,
            *second * 2,
        )

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Tensor | None = None) -> Any:
        attended = self.fused_attn(src, attn_mask=src_mask, cache=cache)
        return self.ffn(attended) if cache is None else (self.ffn(attended[0]), attended[1])
