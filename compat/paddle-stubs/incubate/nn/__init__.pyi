# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Dropout
from paddle.nn import Layer
from paddle.nn import Parameter
from typing import Any
from typing import Union
from typing import overload
from . import attn_bias as attn_bias
from . import functional as functional
from . import layer as layer
from . import loss as loss
from . import memory_efficient_attention as memory_efficient_attention
class FusedBiasDropoutResidualLayerNorm(Layer):
    '`layer_norm(dropout(x + linear_bias) + residual)`.'
    _epsilon: Any
    dropout_rate: Any
    embed_dim: Any
    linear_bias: Any
    ln_bias: Any
    ln_scale: Any
    name: Any
    def __init__(self, embed_dim: int, dropout_rate: float = 0.5, weight_attr: Any = None, bias_attr: Any = None, epsilon: float = 1e-05, name: str | None = None) -> None: ...
    def forward(self, x: Tensor, residual: Tensor) -> Tensor: ...
class FusedDropout(Dropout):
    '`Dropout`, with fewer options.'
    def __init__(self, p: float = 0.5, axis: Any = None, mode: str = 'upscale_in_train', name: Any = None) -> None: ...
class FusedDropoutAdd(Layer):
    '`dropout(x) + y`.'
    mode: Any
    name: Any
    p: Any
    def __init__(self, p: float = 0.5, mode: str = 'upscale_in_train', name: str | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor, y: Tensor) -> Tensor: ...
class FusedFeedForward(Layer):
    "A Transformer's two linear maps, with their residual and normalization."
    _epsilon: Any
    name: Any
    def __init__(self, d_model: int, dim_feedforward: int, dropout_rate: float = 0.1, epsilon: float = 1e-05, activation: str = 'relu', act_dropout_rate: float | None = None, normalize_before: bool = False, linear1_weight_attr: Any = None, linear1_bias_attr: Any = None, linear2_weight_attr: Any = None, linear2_bias_attr: Any = None, ln1_scale_attr: Any = None, ln1_bias_attr: Any = None, ln2_scale_attr: Any = None, ln2_bias_attr: Any = None, nranks: int = 1, ring_id: int = -1, name: str | None = None) -> None: ...
    def forward(self, src: Tensor, cache: Any = None) -> Tensor: ...
class FusedLinear(Layer):
    '`Linear`, whose weight is `[out, in]` with `transpose_weight`.'
    bias: Any
    name: Any
    transpose_weight: Any
    weight: Union[Parameter, Any]
    def __init__(self, in_features: int, out_features: int, weight_attr: Any = None, bias_attr: Any = None, transpose_weight: bool = False, name: str | None = None) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
class FusedMultiHeadAttention(Layer):
    'Self-attention with its residual and normalization.'
    _epsilon: Any
    attn_dropout_rate: Any
    dropout_rate: Any
    embed_dim: Any
    head_dim: Any
    linear_bias: Any
    linear_weight: Any
    ln_bias: Any
    ln_scale: Any
    name: Any
    normalize_before: Any
    num_heads: Any
    pre_ln_bias: Any
    pre_ln_scale: Any
    qkv_bias: Any
    qkv_weight: Any
    transpose_qkv_wb: Any
    def __init__(self, embed_dim: int, num_heads: int, dropout_rate: float = 0.5, attn_dropout_rate: float = 0.5, kdim: int | None = None, vdim: int | None = None, normalize_before: bool = False, need_weights: bool = False, qkv_weight_attr: Any = None, qkv_bias_attr: Any = None, linear_weight_attr: Any = None, linear_bias_attr: Any = None, pre_ln_scale_attr: Any = None, pre_ln_bias_attr: Any = None, ln_scale_attr: Any = None, ln_bias_attr: Any = None, epsilon: float = 1e-05, nranks: int = 1, ring_id: int = -1, transpose_qkv_wb: bool = False, name: str | None = None) -> None: ...
    def forward(self, query: Tensor, key: Any = None, value: Any = None, attn_mask: Any = None, cache: Any = None) -> Any: ...
FusedMultiTransformer: Any
class FusedTransformerEncoderLayer(Layer):
    '`FusedMultiHeadAttention`, then `FusedFeedForward`. An attribute may be a pair, with one for each.'
    ffn: Any
    fused_attn: Any
    normalize_before: Any
    def __init__(self, d_model: int, nhead: int, dim_feedforward: int, dropout_rate: float = 0.1, activation: str = 'relu', attn_dropout_rate: float | None = None, act_dropout_rate: float | None = None, normalize_before: bool = False, weight_attr: Any = None, bias_attr: Any = None) -> None: ...
    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Tensor | None = None) -> Any: ...
