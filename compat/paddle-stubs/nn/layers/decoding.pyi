# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.decoding import BeamSearchDecoder as BeamSearchDecoder
from paddle_jax.nn.layers.decoding import dynamic_decode as dynamic_decode
def __getattr__(name: str) -> Any: ...
