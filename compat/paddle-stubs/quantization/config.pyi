# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.quantization.config import QuantConfig as QuantConfig
from paddle_jax.nn.quant.qat import QuantedConv2D as QuantedConv2D
from paddle_jax.nn.quant.qat import QuantedLinear as QuantedLinear
from paddle_jax.nn.quant.qat import QuanterStub as QuanterStub
from paddle_jax.quantization.config import SingleLayerConfig as SingleLayerConfig
from paddle_jax.nn.quant.qat import Stub as Stub
def __getattr__(name: str) -> Any: ...
