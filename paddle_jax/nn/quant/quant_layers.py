"""The layers that `ImperativeQuantAware` puts into a model."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import dtypes
from ..._core.tensor import Tensor
from ...ops import matmul
from .._layer import Layer
from ._fake import (
    FakeQuantAbsMax,
    FakeQuantChannelWiseAbsMax,
    FakeQuantMovingAverageAbsMax,
    MovingAverageAbsMaxScale,
)
from ._standing_in import StandIn
from .lsq import FakeQuantActLSQPlus, FakeQuantWeightLSQPlus

__all__ = [
    "FakeQuantAbsMax", "FakeQuantChannelWiseAbsMax", "FakeQuantMAOutputScaleLayer", "FakeQuantMovingAverageAbsMax",
    "MAOutputScaleLayer", "MovingAverageAbsMaxScale", "QuantStub", "QuantizedColumnParallelLinear",
    "QuantizedConv2D", "QuantizedConv2DTranspose", "QuantizedLinear", "QuantizedMatmul",
    "QuantizedRowParallelLinear",
]  # fmt: skip

Maker = Callable[[], Layer] | None
QuantStub = MovingAverageAbsMaxScale


def _get_fake_quant_type(
    quant_type: str,
    moving_rate: float = 0.9,
    quant_bits: int = 8,
    quant_on_weight: bool = False,
    channel_num: int | None = None,
    quant_axis: int = 0,
    **common: Any,
) -> Layer:
    """The layer for a kind of rounding. `common` is `name`, `dtype` and `reduce_type`."""
    common["quant_bits"] = quant_bits
    if quant_type == "abs_max":
        return FakeQuantAbsMax(quant_on_weight=quant_on_weight, **common)
    if quant_type == "moving_average_abs_max":
        return FakeQuantMovingAverageAbsMax(moving_rate=moving_rate, **common)
    if quant_type == "channel_wise_abs_max":
        common |= {"channel_num": channel_num, "quant_axis": quant_axis}
        return FakeQuantChannelWiseAbsMax(quant_on_weight=quant_on_weight, **common)
    if quant_type in ("lsq_weight", "channel_wise_lsq_weight"):
        common |= {"channel_num": channel_num, "quant_linear": quant_axis == 1}
        return FakeQuantWeightLSQPlus(per_channel=quant_type != "lsq_weight", **common)
    if quant_type == "lsq_act":
        return FakeQuantActLSQPlus(symmetric=True, **common)
    raise KeyError(f"There is no quantization type named {quant_type!r}.")


def _through(x: Tensor, *layers: Layer | None) -> Tensor:
    for layer in layers:
        x = x if layer is None else layer(x)
    return x


class _Quantized(StandIn):
    """Rounds the input and the weight of `layer`. The last four arguments make layers for either step."""

    # The weight's axis of output channels, and how ranks agree on its scale.
    _quant_axis = 1
    _reduce_type: str | None = None

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: Maker = None,
        act_pre_layer: Maker = None,
        weight_quant_layer: Maker = None,
        act_quant_layer: Maker = None,
    ) -> None:
        super().__init__()
        self._stand_in_for(layer)
        channels = (self.weight.shape[self._quant_axis], self._quant_axis)
        options = {"name": self.weight.name, "reduce_type": self._reduce_type}
        self._fake_quant_weight = (
            weight_quant_layer()
            if weight_quant_layer
            else _get_fake_quant_type(weight_quantize_type, moving_rate, weight_bits, True, *channels, **options)
        )
        options["name"] = layer.full_name()
        self._fake_quant_input = (
            act_quant_layer()
            if act_quant_layer
            else _get_fake_quant_type(activation_quantize_type, moving_rate, activation_bits, **options)
        )
        self._act_preprocess = act_pre_layer() if act_pre_layer else None
        self._weight_preprocess = weight_pre_layer() if weight_pre_layer else None

    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Any:
        input = _through(input, self._act_preprocess, self._fake_quant_input)
        weight = _through(self.weight, self._weight_preprocess, self._fake_quant_weight)
        return self._forward_with(input, weight, *args, **kwargs)


class QuantizedLinear(_Quantized):
    """A Linear on a rounded input and weight."""


class QuantizedConv2D(_Quantized):
    """A Conv2D on a rounded input and weight."""

    _quant_axis = 0


class QuantizedConv2DTranspose(_Quantized):
    """A Conv2DTranspose on a rounded input and weight."""


class QuantizedRowParallelLinear(_Quantized):
    """A RowParallelLinear whose ranks share their scales."""

    _reduce_type = "max"


class QuantizedColumnParallelLinear(_Quantized):
    """A ColumnParallelLinear. Each rank has channels of its own, and scales them by itself."""


class QuantizedMatmul(Layer):
    """`matmul` of two rounded activations. It takes the other layers' arguments, but has no weight."""

    def __init__(
        self,
        layer: Layer | None = None,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: Maker = None,
        act_pre_layer: Maker = None,
        weight_quant_layer: Maker = None,
        act_quant_layer: Maker = None,
    ) -> None:
        super().__init__()
        make = act_quant_layer or (
            lambda: _get_fake_quant_type(activation_quantize_type, moving_rate, activation_bits)
        )
        self._fake_quant_x, self._fake_quant_y = make(), make()
        self._act_preprocess_x, self._act_preprocess_y = (act_pre_layer() if act_pre_layer else None for _ in "xy")

    def forward(
        self, x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
    ) -> Any:
        x = _through(x, self._act_preprocess_x, self._fake_quant_x)
        return matmul(x, _through(y, self._act_preprocess_y, self._fake_quant_y), transpose_x, transpose_y)


def _on_floats(layer: Layer, result: Any) -> Any:
    return (
        layer(result) if isinstance(result, Tensor) and dtypes.as_numpy(result.dtype) in dtypes.FLOATS else result
    )


class MAOutputScaleLayer(Layer):
    """Follows the scale of the output of `layer`, if that is one tensor."""

    def __init__(
        self,
        layer: Any = None,
        moving_rate: float = 0.9,
        name: str | None = None,
        dtype: Any = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._ma_output_scale = MovingAverageAbsMaxScale(
            name or layer.full_name(), moving_rate, dtype, reduce_type
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return _on_floats(self._ma_output_scale, self._layer(*inputs, **kwargs))


class FakeQuantMAOutputScaleLayer(Layer):
    """Rounds the output of `layer`, if that is one tensor."""

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        name: str | None = None,
        reduce_type: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._fake_quant_output = FakeQuantMovingAverageAbsMax(
            name or layer.full_name(), moving_rate, activation_bits, reduce_type=reduce_type
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return _on_floats(self._fake_quant_output, self._layer(*inputs, **kwargs))
