"""What initializers share. They compute on NumPy, so a new parameter is concrete and never touches the tape."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import place
from ..._core.access import held_value
from ..._core.dispatch import mutation, staging
from ..._core.dispatch.convert import to_value
from ..._core.ir.value import Shape, Value, quietly
from ..._core.tensor import Tensor, wrap
from ..._core.tracing import capture


class Initializer:
    """Fills a tensor, unseen by autograd. A subclass overrides `forward`."""

    def __call__(self, param: Tensor, block: Any = None) -> Any:
        if (stager := staging.stager()) is not None:
            return stager.initialize(param, self)
        capture.not_repeatable("an initializer, as when a Layer is created")
        return self.forward(param, block)

    def forward(self, param: Tensor, block: Any = None) -> Any:
        if not isinstance(param, Tensor):
            raise AssertionError(f"{type(self).__name__} fills a Tensor, got {type(param).__name__}.")
        old = held_value(param)
        made = quietly(self._values, old.shape, old.dtype)
        if isinstance(made, Value) and (made.dtype != old.dtype or place.several):
            made = made.numpy()
        mutation.assign(param, wrap(made if isinstance(made, Value) else to_value(made, old.dtype)))

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        raise NotImplementedError(f"{type(self).__name__} must define forward(param, block).")

    def _check_block(self, block: Any) -> Any:
        """The block that an initializer writes to; in eager mode there is none."""
        stager = staging.stager()
        return stager.block if block is None and stager is not None else block

    def _compute_fans(self, var: Tensor) -> tuple[int, int]:
        return fans(tuple(var.shape))


def fans(shape: Shape) -> tuple[int, int]:
    """Inputs and outputs per unit. A matrix is `[in, out]`, but a convolution's kernel is `[out, in, ...]`."""
    if len(shape) <= 2:
        return (shape[0], shape[-1]) if shape else (1, 1)
    window = math.prod(shape[2:])
    return shape[1] * window, shape[0] * window


_LINEAR = ["linear", "sigmoid"] + [
    form.format(rank) for form in ("conv{}d", "conv{}d_transpose", "conv_transpose{}d") for rank in (1, 2, 3)
]


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor that keeps the variance through `nonlinearity`; `param` is the slope of "leaky_relu"."""
    if not isinstance(param, int | float | None):
        raise AssertionError(f"calculate_gain: param must be a number, got {param!r}.")
    slope = 0.01 if param is None else param
    gains = {"tanh": 5 / 3, "relu": math.sqrt(2), "leaky_relu": math.sqrt(2 / (1 + slope**2)), "selu": 0.75}
    gains |= dict.fromkeys(_LINEAR, 1)
    if nonlinearity not in gains:
        raise ValueError(f"calculate_gain: nonlinearity must be one of {', '.join(gains)}; got {nonlinearity!r}.")
    return gains[nonlinearity]


_global: list[Initializer | None] = [None, None]


def set_global_initializer(weight_init: Initializer | None, bias_init: Initializer | None = None) -> None:
    """Replace every layer's default initializers; None restores them. A ParamAttr's own still wins."""
    if not isinstance(weight_init, Initializer | None) or not isinstance(bias_init, Initializer | None):
        raise TypeError("set_global_initializer takes Initializers or None.")
    _global[:] = weight_init, bias_init


def global_initializer(is_bias: bool) -> Initializer | None:
    return _global[bool(is_bias)]
