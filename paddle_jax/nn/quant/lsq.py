"""Learned step size quantization (LSQ+). The first `batch_init` training batches set the grid's start."""

from __future__ import annotations

from typing import Any

from ..._core.dispatch import mutation
from ..._core.tensor import Tensor
from .._layer import Layer
from . import functional
from ._fake import shared, statistic

__all__ = ["FakeQuantActLSQPlus", "FakeQuantWeightLSQPlus"]


class _Learned(Layer):
    def __init__(self, bits: int, all_positive: bool, batch_init: int, reduce_type: str | None) -> None:
        super().__init__()
        self.bits, self.batch_init, self.reduce_type, self.init_state = bits, batch_init, reduce_type, 0
        self.Qn = 0 if all_positive else -(2 ** (bits - 1))
        self.Qp = self.Qn + 2**bits - 1

    def _is_starting(self) -> bool:
        return self.training and self.init_state < self.batch_init

    def _move(self, parameter: Tensor, estimate: Tensor) -> None:
        estimate = shared(estimate.astype(parameter.dtype).reshape(parameter.shape), self.reduce_type)
        mutation.assign(parameter, 0.9 * parameter.detach() + 0.1 * estimate if self.init_state else estimate)


class FakeQuantActLSQPlus(_Learned):
    """For activations: learns the step `s`, and unless `symmetric` the offset `beta`."""

    def __init__(
        self,
        quant_bits: int,
        all_positive: bool = False,
        symmetric: bool = False,
        batch_init: int = 20,
        dtype: Any = "float32",
        name: str | None = None,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(quant_bits, all_positive, batch_init, reduce_type)
        self.s = statistic(self, f"{name or 'quant_dequant'}.scale", 1.0, (), dtype, True)
        self.beta = None if symmetric else statistic(self, f"{name or 'quant_dequant'}.beta", 0.0, (), dtype, True)

    def forward(self, activation: Tensor) -> Any:
        if self._is_starting():
            low, high = activation.detach().min(), activation.detach().max()
            self._move(self.s, (high - low) / (self.Qp - self.Qn))
            if self.beta is not None:
                self._move(self.beta, low - self.s.detach() * self.Qn)
            self.init_state += 1
        return functional.learned_step_quantize(activation, self.s, self.beta, self.Qn, self.Qp, 0)


class FakeQuantWeightLSQPlus(_Learned):
    """For weights: learns one step, or one for each output channel."""

    def __init__(
        self,
        quant_bits: int,
        all_positive: bool = False,
        per_channel: bool = False,
        batch_init: int = 20,
        channel_num: int | None = None,
        quant_linear: bool = False,
        dtype: Any = "float32",
        name: str | None = None,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(quant_bits, all_positive, batch_init, reduce_type)
        self.per_channel, self.quant_axis = per_channel, int(quant_linear)
        shape = [channel_num if per_channel else 1]
        self.s = statistic(self, f"{name or 'quant_dequant'}.scale", 1.0, shape, dtype, True)

    def forward(self, weight: Tensor) -> Any:
        if self._is_starting():
            axes = [each for each in range(weight.ndim) if not self.per_channel or each != self.quant_axis]
            reach = weight.detach().mean(axes).abs() + 3 * weight.detach().std(axes)
            self._move(self.s, reach / (self.Qp - self.Qn))
            self.init_state += 1
        return functional.learned_step_quantize(weight, self.s, None, self.Qn, self.Qp, self.quant_axis)
