# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from . import sdpa as sdpa
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle import in_dynamic_mode as in_dynamic_mode
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor: '`input @ weight.T + bias`.'
def pad(input: Tensor, pad: Any, mode: str = 'constant', value: float = 0.0) -> Tensor: 'Pad by pairs of `(before, after)` widths, starting from the last axis.'
paddle: Any
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: float = 0.0, is_causal: bool = False, scale: float | None = None, enable_gqa: bool = False) -> Tensor: 'Attention on inputs of shape `[batch, heads, length, size]`.'
from paddle import softmax as softmax
def unfold(input: Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> Tensor: "`nn.functional.unfold`, with the arguments in PyTorch's order."
