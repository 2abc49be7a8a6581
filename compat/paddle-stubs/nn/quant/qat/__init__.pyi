# Written by `python -m tests.api.stubs`.
from paddle import Tensor as _Tensor
from paddle.nn import Layer as _Layer
from paddle.nn.quant.format import ConvertibleQuantedLayer as _ConvertibleQuantedLayer
from typing import Any
from typing import overload
from . import conv as conv
from . import linear as linear
from paddle.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle.nn import Layer as Layer
class QuantedConv2D(_ConvertibleQuantedLayer, StandIn):
    'A Conv2D whose input and weight pass through the quanters of `q_config`.'
    activation_quanter: Any
    weight_quanter: Any
    def __init__(self, layer: _Layer, q_config: Any) -> None: ...
    _conv_forward: Any
    def activation_quanters(self) -> list[str]: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
    def weights_to_quanters(self) -> list[tuple[str, str]]: ...
class QuantedLinear(_ConvertibleQuantedLayer, StandIn):
    'A Linear whose input and weight pass through the quanters of `q_config`.'
    activation_quanter: Any
    weight_quanter: Any
    def __init__(self, layer: _Layer, q_config: Any) -> None: ...
    _linear_forward: Any
    def activation_quanters(self) -> list[str]: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
    def weights_to_quanters(self) -> list[tuple[str, str]]: ...
class QuanterStub(_Layer):
    'What a `Stub` becomes.'
    _observer: Any
    def __init__(self, layer: Any, q_config: Any) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class StandIn(_Layer):
    ...
    bias: Any
    weight: Any
    def __init__(self, name_scope: str | None = None, dtype: Any = 'float32') -> None: ...
from paddle.nn.quant import Stub as Stub
from paddle import Tensor as Tensor
