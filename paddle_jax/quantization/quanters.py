"""Quanters for quantization-aware training."""

from __future__ import annotations

from typing import Any

from ..nn import Layer
from ..nn.quant._fake import FakeQuantMovingAverageAbsMax
from ._base import BaseQuanter, QuanterFactory

__all__ = ["FakeQuanterWithAbsMaxObserver", "FakeQuanterWithAbsMaxObserverLayer"]
__path__: list[str] = []


class FakeQuanterWithAbsMaxObserverLayer(FakeQuantMovingAverageAbsMax, BaseQuanter):
    """Rounds with a moving average of the largest magnitude as the scale."""

    def __init__(
        self,
        layer: Layer,
        name: str | None = None,
        moving_rate: float = 0.9,
        bit_length: int = 8,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(name, moving_rate, bit_length, dtype)

    def scales(self) -> Any:
        return self._scale

    def zero_points(self) -> None:
        return None

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> int:
        return self._quant_bits


class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    """Makes quanters whose scale is `sum(rate**age * max(abs(x))) / sum(rate**age)` over the training batches."""

    def __init__(
        self, moving_rate: float = 0.9, bit_length: int = 8, dtype: Any = "float32", name: str | None = None
    ) -> None:
        super().__init__(name=name, moving_rate=moving_rate, bit_length=bit_length, dtype=dtype)

    def _get_class(self) -> Any:
        return FakeQuanterWithAbsMaxObserverLayer
