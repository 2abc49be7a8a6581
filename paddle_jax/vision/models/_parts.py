"""What several model families share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ... import nn
from ..._core.tensor import Tensor


def uniform_within(bound: float) -> nn.ParamAttr:
    return nn.ParamAttr(initializer=nn.initializer.Uniform(-bound, bound))


def round_channels(channels: float) -> int:
    """The nearest multiple of 8, or the next one if that would lose more than a tenth."""
    rounded = max(8, int(channels + 4) // 8 * 8)
    return rounded + 8 if rounded < 0.9 * channels else rounded


def chain(x: Tensor, layers: Iterable[Callable[[Tensor], Tensor]]) -> Any:
    for layer in layers:
        x = layer(x)
    return x


class Chain(nn.Layer):
    """Applies named sublayers in order. Unlike `Sequential`, it reads as a plain layer with attributes."""

    def __init__(self, **layers: nn.Layer) -> None:
        super().__init__()
        for name, layer in layers.items():
            self.add_sublayer(name, layer)

    def forward(self, x: Tensor) -> Tensor:
        return chain(x, self._sub_layers.values())
