"""Gradients of 16-bit parameters, summed in float32 as `main_grad`."""

from __future__ import annotations

import functools

from ...._core.tensor import Tensor
from ....nn import Layer
from .._optimizers import OptimizerWrapper, distributed_scaler, step_locally
from .._parts import zero_gradient
from .._wrappers import Transparent

__all__ = ["MixPrecisionLayer", "MixPrecisionOptimizer", "MixPrecisionScaler"]


def _move_to_main_grad(parameter: Tensor) -> None:
    if parameter.grad is not None:
        wide = parameter.grad.astype("float32").detach()
        parameter.main_grad = wide if parameter.main_grad is None else parameter.main_grad + wide
        parameter.grad = None


class MixPrecisionLayer(Transparent):
    """After each backward pass, adds every parameter's `.grad` to its `main_grad`, and drops it."""

    def __init__(self, layers: Layer, dtype: str = "float16") -> None:
        if dtype not in ("float16", "bfloat16"):
            raise AssertionError(f"MixPrecisionLayer: dtype must be 'float16' or 'bfloat16', got {dtype!r}.")
        super().__init__(layers)
        self._dtype = dtype
        for parameter in layers.parameters():
            if not hasattr(parameter, "main_grad"):
                parameter.main_grad = None
                if not parameter.stop_gradient:
                    parameter._register_backward_hook(functools.partial(_move_to_main_grad, parameter))


class MixPrecisionOptimizer(OptimizerWrapper):
    """Steps on `main_grad`."""

    def step(self) -> None:
        if "step" in vars(self._inner_opt):  # GroupShardedStage3 has taken it over
            self._inner_opt.step()
        else:
            step_locally(self._inner_opt)

    def clear_grad(self, set_to_zero: bool = True) -> None:
        for parameter in self._parameters():
            if (gradient := getattr(parameter, "main_grad", None)) is not None:
                parameter.main_grad = None
                if set_to_zero:
                    zero_gradient(parameter, gradient)
        self._inner_opt.clear_grad(set_to_zero)

    clear_gradients = clear_grad


MixPrecisionScaler = distributed_scaler
