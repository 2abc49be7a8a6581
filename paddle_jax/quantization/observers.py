"""Observers for post-training quantization."""

from __future__ import annotations

from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer
from ..ops import maximum, where, zeros_like
from ._base import BaseObserver, ObserverFactory

__all__ = ["AbsmaxObserver", "AbsmaxObserverLayer", "GroupWiseWeightObserver", "GroupWiseWeightObserverLayer"]
__path__: list[str] = []


class AbsmaxObserverLayer(BaseObserver):
    """The scale is the largest magnitude seen."""

    def __init__(self, layer: Layer, quant_bits: int = 8) -> None:
        super().__init__()
        self._quant_bits = quant_bits
        self._max: Any = None
        self._scale: Any = None

    def cal_min_max(self, inputs: Tensor) -> tuple[float, Tensor]:
        peak = inputs.detach().abs().max()
        return 0, peak if self._max is None else maximum(peak, self._max.astype(peak.dtype))

    def forward(self, input: Tensor) -> Tensor:
        self._min, self._max = self.cal_min_max(input)
        return input

    def cal_thresholds(self) -> None:
        self._scale = self._max

    def scales(self) -> Any:
        self.cal_thresholds()
        return self._scale

    def zero_points(self) -> Any:
        return None if self._max is None else zeros_like(self._max)

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> int:
        return self._quant_bits


class GroupWiseWeightObserverLayer(AbsmaxObserverLayer):
    """A scale for each column of each `group_size` rows of a weight."""

    def __init__(self, layer: Layer, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(layer, quant_bits)
        self.group_size = group_size

    def cal_min_max(self, inputs: Tensor) -> tuple[float, Tensor]:
        if self.group_size not in (64, 128) or inputs.ndim != 2 or inputs.shape[0] % self.group_size:
            raise AssertionError(
                f"group_size must be 64 or 128 and divide the rows of a matrix, got {self.group_size} for "
                f"shape {list(inputs.shape)}."
            )
        peaks = inputs.detach().reshape([-1, self.group_size, inputs.shape[1]]).abs().max(1).astype("float32")
        return 0, where(peaks == 0, peaks + 1e-8, peaks)

    def min_value(self) -> float:
        return 0.0

    def max_value(self) -> Any:
        return self._max


class AbsmaxObserver(ObserverFactory):
    """Makes observers of the largest magnitude."""

    def __init__(self, quant_bits: int = 8) -> None:
        super().__init__(quant_bits=quant_bits)

    def _get_class(self) -> Any:
        return AbsmaxObserverLayer


class GroupWiseWeightObserver(ObserverFactory):
    """Makes observers of the largest magnitude in groups of a weight's rows."""

    def __init__(self, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(quant_bits=quant_bits, group_size=group_size)

    def _get_class(self) -> Any:
        return GroupWiseWeightObserverLayer
