# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer
from paddle.nn import Parameter
from typing import Any
from typing import Union
from typing import overload
from . import functional as functional
from . import transformer as transformer
class AvgPool1D(Layer):
    'Average pooling of sequences, in which padding counts by default.'
    ceil_mode: Any
    count_include_pad: Any
    divisor_override: Any
    kernel_size: Any
    padding: Any
    stride: Any
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, input: Tensor) -> Tensor: ...
class AvgPool2D(Layer):
    'Average pooling of images, in which padding counts by default.'
    ceil_mode: Any
    count_include_pad: Any
    divisor_override: Any
    kernel_size: Any
    padding: Any
    stride: Any
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, input: Tensor) -> Tensor: ...
class AvgPool3D(Layer):
    'Average pooling of volumes, in which padding counts by default.'
    ceil_mode: Any
    count_include_pad: Any
    divisor_override: Any
    kernel_size: Any
    padding: Any
    stride: Any
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> None: ...
    _rank: Any
    def extra_repr(self) -> str: ...
    def forward(self, input: Tensor) -> Tensor: ...
class Linear(Layer):
    '`input @ weight.T + bias`. Both start uniform within `1 / sqrt(in_features)`.'
    bias: Union[Parameter, Any]
    in_features: Any
    out_features: Any
    weight: Union[Parameter, Any]
    def __init__(self, in_features: int, out_features: int, bias: bool = True, device: Any = None, dtype: Any = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, input: Tensor) -> Tensor: ...
    def reset_parameters(self) -> None: ...
class MultiheadAttention(Layer):
    'Attention over `[length, batch, features]`, or with `batch_first` the other way round.\n\nA boolean mask is True where a query may not look.'
    add_bias_kv: Any
    add_zero_attn: Any
    batch_first: Any
    bias_k: Any
    bias_v: Any
    dropout: Any
    embed_dim: Any
    head_dim: Any
    in_proj_bias: Any
    in_proj_weight: Any
    kdim: Any
    num_heads: Any
    out_proj: Any
    vdim: Any
    def __init__(self, embed_dim: int, num_heads: int, dropout: float = 0.0, bias: bool = True, add_bias_kv: bool = False, add_zero_attn: bool = False, kdim: int | None = None, vdim: int | None = None, batch_first: bool = False, device: Any = None, dtype: Any = None) -> None: ...
    def forward(self, query: Tensor, key: Tensor, value: Tensor, key_padding_mask: Tensor | None = None, need_weights: bool = True, attn_mask: Tensor | None = None, average_attn_weights: bool = True, is_causal: bool = False) -> tuple[Tensor, Tensor]: 'The result, and the attention weights if they are needed.'
class Softmax(Layer):
    '`paddle.softmax` as a layer.'
    dim: Any
    def __init__(self, dim: int | None = None) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, input: Tensor) -> Tensor: ...
class Unfold(Layer):
    '`functional.unfold` as a layer.'
    dilations: Any
    kernel_sizes: Any
    paddings: Any
    strides: Any
    def __init__(self, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
from paddle import nn as nn
paddle: Any
AvgPool1d = AvgPool1D
AvgPool2d = AvgPool2D
AvgPool3d = AvgPool3D
