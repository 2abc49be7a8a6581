"""A converted model's layers: fixed steps to integers and back."""

from __future__ import annotations

import abc
from typing import Any, Self

from ..._core.tensor import Tensor
from ...ops import to_tensor, zeros_like
from .._layer import Layer
from . import functional
from ._fake import statistic

__all__ = ["ConvertibleQuantedLayer", "LinearDequanter", "LinearQuanter", "LinearQuanterDequanter"]


class _FixedGrid(Layer):
    """`scales` is one number, one for each index of `quant_axis`, or a matrix with a row for each group of rows.

    The size of a group follows from the shapes. `bit_length` may be (4, 3) or (5, 2) for float8.
    """

    def __init__(
        self,
        scales: Any,
        zero_point: Any = None,
        quant_axis: int | None = None,
        bit_length: int | tuple[int, int] = 8,
        group_size: int = 128,
    ) -> None:
        super().__init__()
        if scales is None:
            raise ValueError("There are no scales yet; run some data through the model before converting it.")
        self._qmax = functional.largest(bit_length)
        self._bit_length, self._quant_axis = bit_length, -1 if quant_axis is None else quant_axis
        scales = to_tensor(scales, "float32")
        zero_point = zeros_like(scales) if zero_point is None else to_tensor(zero_point, "float32")
        self._scales = statistic(self, "quant_dequant.scale", 1.0, scales.shape)
        self._zero_point = statistic(self, "quant_dequant.zero_point", 0.0, zero_point.shape)
        self._scales.set_value(scales)
        self._zero_point.set_value(zero_point)

    @classmethod
    def from_quanter(cls, quanter: Any) -> Self:
        return cls(quanter.scales(), quanter.zero_points(), quanter.quant_axis(), quanter.bit_length())


class LinearQuanter(_FixedGrid):
    """`clip(round(input / scales * largest))`, in the dtype of the input."""

    def forward(self, input: Tensor) -> Any:
        return functional.quantize_linear(
            input, self._scales, self._zero_point, self._bit_length, self._quant_axis
        )


class LinearDequanter(_FixedGrid):
    """`input * scales / largest`."""

    def forward(self, input: Tensor) -> Any:
        return functional.dequantize_linear(
            input, self._scales, self._zero_point, self._bit_length, self._quant_axis
        )


class LinearQuanterDequanter(Layer):
    """One after the other; either may be None."""

    def __init__(self, quanter: Layer | None, dequanter: Layer | None) -> None:
        super().__init__()
        self._quanter, self._dequanter = quanter, dequanter

    def forward(self, input: Tensor) -> Tensor:
        for layer in (self._quanter, self._dequanter):
            input = input if layer is None else layer(input)
        return input

    @staticmethod
    def from_quanter(quanter: Any) -> LinearQuanterDequanter:
        return LinearQuanterDequanter(LinearQuanter.from_quanter(quanter), LinearDequanter.from_quanter(quanter))


class ConvertibleQuantedLayer(Layer, metaclass=abc.ABCMeta):
    """A layer that names its quanters, so that `convert` can fix their scales."""

    def __init__(self) -> None:
        super().__init__()
        self.converted = False

    @abc.abstractmethod
    def weights_to_quanters(self) -> list[tuple[str, str]]:
        """The attribute name of each weight, with that of its quanter."""

    @abc.abstractmethod
    def activation_quanters(self) -> list[str]:
        """The attribute names of the other quanters."""

    def _convert_quanter_to_qdq(self, quanter_name: str) -> Any:
        quanter = getattr(self, quanter_name, None)
        if quanter is not None:
            quanter = LinearQuanterDequanter.from_quanter(quanter)
            setattr(self, quanter_name, quanter)
        return quanter

    def _convert(self, remain_weight: bool = False) -> None:
        if self.converted:
            raise AssertionError("This layer has been converted already.")
        for weight_name, quanter_name in self.weights_to_quanters():
            pair, weight = self._convert_quanter_to_qdq(quanter_name), getattr(self, weight_name)
            if pair is not None and not remain_weight:
                weight.set_value(pair._quanter(weight))
                pair._quanter = None
        for quanter_name in self.activation_quanters():
            self._convert_quanter_to_qdq(quanter_name)
        self.converted = True
