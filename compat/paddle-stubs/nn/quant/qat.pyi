# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax.nn.quant.qat import QuantedConv2D as QuantedConv2D
from paddle_jax.nn.quant.qat import QuantedLinear as QuantedLinear
from paddle_jax.nn.quant.qat import QuanterStub as QuanterStub
from paddle_jax.nn.quant._standing_in import StandIn as StandIn
from paddle_jax.nn.quant.qat import Stub as Stub
from paddle_jax._core.tensor import Tensor as Tensor
def __getattr__(name: str) -> Any: ...
