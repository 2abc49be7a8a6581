# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.quantization._base import BaseQuanter as BaseQuanter
from paddle_jax.nn.quant._fake import FakeQuantMovingAverageAbsMax as FakeQuantMovingAverageAbsMax
from paddle_jax.quantization.quanters import FakeQuanterWithAbsMaxObserver as FakeQuanterWithAbsMaxObserver
from paddle_jax.quantization.quanters import FakeQuanterWithAbsMaxObserverLayer as FakeQuanterWithAbsMaxObserverLayer
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax.quantization._base import QuanterFactory as QuanterFactory
def __getattr__(name: str) -> Any: ...
