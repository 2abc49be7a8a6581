# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.incubate.nn.attn_bias import AttentionBias as AttentionBias
from paddle_jax.incubate.nn.attn_bias import BlockDiagonalCausalMask as BlockDiagonalCausalMask
from paddle_jax.incubate.nn.attn_bias import BlockDiagonalMask as BlockDiagonalMask
from paddle_jax.incubate.nn.attn_bias import LowerTriangularMask as LowerTriangularMask
from paddle_jax.incubate.nn.attn_bias import LowerTriangularMaskWithTensorBias as LowerTriangularMaskWithTensorBias
from paddle_jax.incubate.nn.attn_bias import SeqLenInfo as SeqLenInfo
def __getattr__(name: str) -> Any: ...
