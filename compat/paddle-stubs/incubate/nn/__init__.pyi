# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import attn_bias as attn_bias
from . import functional as functional
from . import memory_efficient_attention as memory_efficient_attention
from paddle_jax.incubate.nn._layers import FusedBiasDropoutResidualLayerNorm as FusedBiasDropoutResidualLayerNorm
from paddle_jax.incubate.nn._layers import FusedDropout as FusedDropout
from paddle_jax.incubate.nn._layers import FusedDropoutAdd as FusedDropoutAdd
from paddle_jax.incubate.nn._layers import FusedFeedForward as FusedFeedForward
from paddle_jax.incubate.nn._layers import FusedLinear as FusedLinear
from paddle_jax.incubate.nn._layers import FusedMultiHeadAttention as FusedMultiHeadAttention
from paddle_jax.incubate.nn._layers import FusedTransformerEncoderLayer as FusedTransformerEncoderLayer
def __getattr__(name: str) -> Any: ...
