"""The layers that `QAT` and `PTQ` put into a model."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor
from .._layer import Layer
from ._standing_in import StandIn
from .format import ConvertibleQuantedLayer

__all__ = ["QuantedConv2D", "QuantedLinear", "QuanterStub", "Stub"]
__path__: list[str] = []


class _Quanted(ConvertibleQuantedLayer, StandIn):
    def __init__(self, layer: Layer, q_config: Any) -> None:
        super().__init__()
        self._stand_in_for(layer)
        self.weight_quanter = q_config.weight and q_config.weight._instance(layer)
        self.activation_quanter = q_config.activation and q_config.activation._instance(layer)

    def forward(self, input: Tensor) -> Any:
        input = input if self.activation_quanter is None else self.activation_quanter(input)
        weight = self.weight if self.weight_quanter is None else self.weight_quanter(self.weight)
        return self._forward_with(input, weight)

    def weights_to_quanters(self) -> list[tuple[str, str]]:
        return [("weight", "weight_quanter")]

    def activation_quanters(self) -> list[str]:
        return ["activation_quanter"]


class QuantedLinear(_Quanted):
    """A Linear whose input and weight pass through the quanters of `q_config`."""

    _linear_forward = StandIn._forward_with


class QuantedConv2D(_Quanted):
    """A Conv2D whose input and weight pass through the quanters of `q_config`."""

    _conv_forward = StandIn._forward_with


class Stub(Layer):
    """Marks a tensor for quantization, by `observer` or else by the config's. Until then it changes nothing."""

    def __init__(self, observer: Any = None) -> None:
        super().__init__()
        self._observer = observer

    def forward(self, input: Tensor) -> Tensor:
        return input


class QuanterStub(Layer):
    """What a `Stub` becomes."""

    def __init__(self, layer: Stub, q_config: Any) -> None:
        super().__init__()
        factory = layer._observer or q_config.activation
        self._observer = factory and factory._instance(layer)

    def forward(self, input: Tensor) -> Any:
        return input if self._observer is None else self._observer(input)
