# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.transformer import Transformer as Transformer
from paddle_jax.nn.layers.transformer import TransformerDecoder as TransformerDecoder
from paddle_jax.nn.layers.transformer import TransformerDecoderLayer as TransformerDecoderLayer
from paddle_jax.nn.layers.transformer import TransformerEncoder as TransformerEncoder
from paddle_jax.nn.layers.transformer import TransformerEncoderLayer as TransformerEncoderLayer
def __getattr__(name: str) -> Any: ...
