"""Layers that round a tensor as an integer type would, and keep its scale."""

from __future__ import annotations

from typing import Any

from ... import distributed
from ..._core.base import names
from ..._core.base.recorder import current
from ..._core.dispatch import mutation
from ..._core.tensor import Tensor
from .._layer import Layer
from .._parameter import ParamAttr
from ..initializer import Constant
from . import functional


def statistic(
    layer: Layer, name: str, first: float, shape: Any = (1,), dtype: Any = "float32", trainable: bool = False
) -> Tensor:
    """A parameter that starts at `first`, named `name` and a number."""
    attribute = ParamAttr(names.generate(name), Constant(first), trainable=trainable)
    return layer.create_parameter(list(shape), attribute, dtype)  # type: ignore[no-any-return]


def shared(value: Tensor, reduce_type: str | None) -> Tensor:
    """With "max", the largest among all ranks."""
    if reduce_type == "max" and distributed.get_world_size() > 1:
        distributed.all_reduce(value, op=distributed.ReduceOp.MAX)
    return value


class FakeQuantAbsMax(Layer):
    """Rounds with the input's own largest magnitude as the scale, and keeps that if `quant_on_weight`."""

    _quant_axis: int | None = None
    _first_scale, _scale_count = 0.001, 1

    def __init__(
        self,
        name: str | None = None,
        quant_bits: int = 8,
        dtype: Any = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._name, self._quant_bits, self._reduce_type = name, quant_bits, reduce_type
        label, shape = f"{name or 'quant_dequant'}.scale", [self._scale_count]
        self._scale = statistic(self, label, self._first_scale, shape, dtype) if quant_on_weight else None

    def forward(self, input: Tensor) -> Any:
        scale = shared(functional.abs_max(input, self._quant_axis), self._reduce_type)
        if self._scale is not None and not current.top.exports:
            if scale.shape != self._scale.shape:
                raise ValueError(f"Expected {self._scale_count} channels, got shape {list(input.shape)}.")
            mutation.assign(self._scale, scale.astype(self._scale.dtype))
        return functional.fake_quantize(input, scale, self._quant_bits, self._quant_axis or 0)


class FakeQuantChannelWiseAbsMax(FakeQuantAbsMax):
    """For weights: one scale for each of the `channel_num` indices of `quant_axis`."""

    def __init__(
        self,
        name: str | None = None,
        channel_num: int | None = None,
        quant_bits: int = 8,
        quant_axis: int = 0,
        dtype: Any = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        if not quant_on_weight or channel_num is None:
            raise AssertionError("Scales by channel are for weights: give quant_on_weight=True and channel_num.")
        vars(self).update(_quant_axis=quant_axis, _first_scale=0.0, _scale_count=channel_num)
        super().__init__(name, quant_bits, dtype, True, reduce_type)


class MovingScale(Layer):
    """Keeps a moving average of the largest magnitude of its inputs, in training mode."""

    def _start(self, prefix: str, rate: float, dtype: Any, scale: float, reduce_type: str | None = None) -> None:
        self._moving_rate, self._reduce_type = rate, reduce_type
        self._scale = statistic(self, f"{prefix}.scale", scale, dtype=dtype)
        self._state = statistic(self, f"{prefix}.state", float(scale > 0), dtype=dtype)
        self._accum = statistic(self, f"{prefix}.accum", float(scale > 0), dtype=dtype)

    def _follow(self, x: Tensor) -> Tensor:
        if self.training:
            peak = shared(functional.abs_max(x), self._reduce_type)
            results = functional.moving_average(peak, self._accum, self._state, self._moving_rate)
            for target, result in zip((self._scale, self._accum, self._state), results):
                mutation.assign(target, result)
        return self._scale


class FakeQuantMovingAverageAbsMax(MovingScale):
    """Rounds with a moving average of the largest magnitude as the scale."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        quant_bits: int = 8,
        dtype: Any = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._quant_bits = quant_bits
        self._start(name or "quant_dequant", moving_rate, dtype, 0.001, reduce_type)

    def forward(self, input: Tensor) -> Any:
        return functional.fake_quantize(input, self._follow(input), self._quant_bits)


class MovingAverageAbsMaxScale(MovingScale):
    """Follows the scale of its input, which it returns as it is."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        dtype: Any = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._start(name or "outscale", moving_rate, dtype, 0.0, reduce_type)

    def forward(self, input: Tensor) -> Tensor:
        self._follow(input)
        return input
