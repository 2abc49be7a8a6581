# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from paddle.incubate.nn.attn_bias import BlockDiagonalCausalMask as BlockDiagonalCausalMask
from paddle.incubate.nn.attn_bias import BlockDiagonalMask as BlockDiagonalMask
from paddle.incubate.nn.attn_bias import LowerTriangularMask as LowerTriangularMask
from paddle.incubate.nn.attn_bias import LowerTriangularMaskWithTensorBias as LowerTriangularMaskWithTensorBias
def memory_efficient_attention(query: Tensor, key: Tensor, value: Tensor, attn_bias: Any = None, p: float = 0.0, scale: float | None = None, training: bool = True) -> Tensor: 'Attention on `[batch, length, heads, size]`. `attn_bias` is added to the scores, which are all computed.'
