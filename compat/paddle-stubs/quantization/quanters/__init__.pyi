# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer as _Layer
from paddle.nn.quant.quant_layers import FakeQuantMovingAverageAbsMax as _FakeQuantMovingAverageAbsMax
from paddle.quantization import BaseQuanter as _BaseQuanter
from typing import Any
from typing import overload
from . import abs_max as abs_max
from paddle.quantization import BaseQuanter as BaseQuanter
from paddle.nn.quant.quant_layers import FakeQuantMovingAverageAbsMax as FakeQuantMovingAverageAbsMax
class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    'Makes quanters whose scale is `sum(rate**age * max(abs(x))) / sum(rate**age)` over the training batches.'
    def __init__(self, moving_rate: float = 0.9, bit_length: int = 8, dtype: Any = 'float32', name: str | None = None) -> None: ...
class FakeQuanterWithAbsMaxObserverLayer(_FakeQuantMovingAverageAbsMax, _BaseQuanter):
    'Rounds with a moving average of the largest magnitude as the scale.'
    def __init__(self, layer: _Layer, name: str | None = None, moving_rate: float = 0.9, bit_length: int = 8, dtype: Any = 'float32') -> None: ...
    def bit_length(self) -> int: ...
    def quant_axis(self) -> int: ...
    def scales(self) -> Any: ...
    def zero_points(self) -> None: ...
from paddle.nn import Layer as Layer
class QuanterFactory:
    'Keeps arguments, to make a quanter of `_get_class()` for each layer.'
    args: Any
    kwargs: Any
    def __init__(self, *args: Any, **kwargs: Any) -> None: ...
