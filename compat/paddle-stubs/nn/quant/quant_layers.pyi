# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant._fake import FakeQuantAbsMax as FakeQuantAbsMax
from paddle_jax.nn.quant._fake import FakeQuantChannelWiseAbsMax as FakeQuantChannelWiseAbsMax
from paddle_jax.nn.quant.quant_layers import FakeQuantMAOutputScaleLayer as FakeQuantMAOutputScaleLayer
from paddle_jax.nn.quant._fake import FakeQuantMovingAverageAbsMax as FakeQuantMovingAverageAbsMax
from paddle_jax.nn.quant.quant_layers import MAOutputScaleLayer as MAOutputScaleLayer
from paddle_jax.nn.quant._fake import MovingAverageAbsMaxScale as MovingAverageAbsMaxScale
from paddle_jax.nn.quant._fake import MovingAverageAbsMaxScale as _QuantStub
QuantStub = _QuantStub
from paddle_jax.nn.quant.quant_layers import QuantizedColumnParallelLinear as QuantizedColumnParallelLinear
from paddle_jax.nn.quant.quant_layers import QuantizedConv2D as QuantizedConv2D
from paddle_jax.nn.quant.quant_layers import QuantizedConv2DTranspose as QuantizedConv2DTranspose
from paddle_jax.nn.quant.quant_layers import QuantizedLinear as QuantizedLinear
from paddle_jax.nn.quant.quant_layers import QuantizedMatmul as QuantizedMatmul
from paddle_jax.nn.quant.quant_layers import QuantizedRowParallelLinear as QuantizedRowParallelLinear
def __getattr__(name: str) -> Any: ...
