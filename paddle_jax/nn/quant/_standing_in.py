"""A layer that takes another's place, and runs that one's `forward` on a weight that it has rounded."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor
from .._layer import Layer

# What tools read from a quantized layer.
_SETTINGS = ("name", "_groups", "_stride", "_padding", "_padding_mode", "_dilation", "_data_format")


class StandIn(Layer):
    def _stand_in_for(self, layer: Layer) -> None:
        self.weight, self.bias = layer.weight, layer.bias
        self._original = (layer,)  # not a sublayer, so that the state dict has each parameter once
        vars(self).update({name: vars(layer)[name] for name in _SETTINGS if name in vars(layer)})

    def _forward_with(self, input: Tensor, weight: Tensor, *args: Any, **kwargs: Any) -> Any:
        (layer,) = self._original
        twin = object.__new__(type(layer))
        vars(twin).update(vars(layer), weight=weight, bias=self.bias)
        return type(layer).forward(twin, input, *args, **kwargs)
