"""Optimizers that give each element a step size of its own, without bias correction."""

from __future__ import annotations

from typing import Any, ClassVar

import jax.numpy as jnp
import numpy as np

from .._core.dispatch.op import Array
from .._core.tensor import Tensor
from ._fused import RuleOptimizer, check_range
from ._optimizer import Clip, LearningRate, Parameters, WeightDecay


def moving_average(average: Array, sample: Array, kept: Array) -> Array:
    return kept * average + (1 - kept) * sample


def _rmsprop(weight: Array, velocity: Array, square: Array, gradient: Array, *scalars: Array) -> Any:
    rate, rho, epsilon, momentum = scalars
    square = moving_average(square, gradient * gradient, rho)
    velocity = momentum * velocity + rate * gradient / jnp.sqrt(square + epsilon)
    return weight - velocity, velocity, square


def _centered(weight: Array, velocity: Array, square: Array, mean: Array, gradient: Array, *scalars: Array) -> Any:
    rate, rho, epsilon, momentum = scalars
    square, mean = moving_average(square, gradient * gradient, rho), moving_average(mean, gradient, rho)
    velocity = momentum * velocity + rate * gradient / jnp.sqrt(square - mean * mean + epsilon)
    return weight - velocity, velocity, square, mean


class RMSProp(RuleOptimizer):
    """Divides the gradient by `sqrt(mean_square + epsilon)`; `centered` first subtracts the squared mean."""

    _momentum_acc_str, _mean_square_acc_str, _mean_grad_acc_str = _all_slots = (
        "momentum",
        "mean_square",
        "mean_grad",
    )
    _group_options: ClassVar = {key: f"_{key}" for key in ("rho", "epsilon", "momentum", "centered")}

    def __init__(
        self,
        learning_rate: LearningRate,
        rho: float = 0.95,
        epsilon: float = 1e-6,
        momentum: float = 0.0,
        centered: bool = False,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        for key, value in (("rho", rho), ("epsilon", epsilon), ("momentum", momentum)):
            check_range(key, value)
        self._rho, self._epsilon, self._momentum, self._centered = rho, epsilon, momentum, centered
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    @property
    def _slot_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return self._all_slots if self._centered else self._all_slots[:2]

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        for name in self._all_slots:  # checkpoints hold all three, used or not
            self._add_accumulator(name, owner, dtype)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _centered if self._centered else _rmsprop, [rate, self._rho, self._epsilon, self._momentum], ()


def _adagrad(weight: Array, squares: Array, gradient: Array, rate: Array, epsilon: Array) -> Any:
    squares = squares + gradient * gradient
    return weight - rate * gradient / (jnp.sqrt(squares) + epsilon), squares


class Adagrad(RuleOptimizer):
    """Divides the gradient by `sqrt(sum of its squares so far) + epsilon`."""

    _moment_acc_str = "moment"
    _slot_names = (_moment_acc_str,)
    _without_gradient = "nothing"
    _group_options: ClassVar = {"epsilon": "_epsilon", "initial_accumulator_value": "initial_accumulator_value"}

    def __init__(
        self,
        learning_rate: LearningRate,
        epsilon: float = 1e-6,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
        initial_accumulator_value: float = 0.0,
    ) -> None:
        self._epsilon, self.initial_accumulator_value = epsilon, initial_accumulator_value
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        self._add_accumulator(self._moment_acc_str, owner, dtype, self.initial_accumulator_value)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _adagrad, [rate, self._epsilon], ()


def _adadelta(weight: Array, square: Array, step_square: Array, gradient: Array, *scalars: Array) -> Any:
    rate, rho, epsilon = scalars
    square = moving_average(square, gradient * gradient, rho)
    step = jnp.sqrt((step_square + epsilon) / (square + epsilon)) * gradient
    return weight - rate * step, square, moving_average(step_square, step * step, rho)


class Adadelta(RuleOptimizer):
    """Scales the gradient by the root mean square of past steps over that of past gradients."""

    _avg_squared_grad_acc_str, _avg_squared_update_acc_str = "_avg_squared_grad", "_avg_squared_update"
    _slot_names = (_avg_squared_grad_acc_str, _avg_squared_update_acc_str)
    _group_options: ClassVar = {"epsilon": "_epsilon", "rho": "_rho"}

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        epsilon: float = 1e-6,
        rho: float = 0.95,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        check_range("epsilon", epsilon)
        check_range("rho", rho)
        self._epsilon, self._rho = epsilon, rho
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _adadelta, [rate, self._rho, self._epsilon], ()


def _rprop(weight: Array, previous: Array, sizes: Array, gradient: Array, *scalars: Array) -> Any:
    smallest, largest, shrink, grow = scalars
    agreement = gradient * previous
    sizes = jnp.clip(
        sizes * jnp.where(agreement > 0, grow, jnp.where(agreement < 0, shrink, 1)), smallest, largest
    )
    gradient = jnp.where(agreement < 0, 0, gradient)
    return weight - jnp.sign(gradient) * sizes, gradient, sizes


class Rprop(RuleOptimizer):
    """Steps by the gradient's sign. Step sizes start at `learning_rate`, and grow while the sign holds."""

    _slot_names = ("prevs", "learning_rates")

    def __init__(
        self,
        learning_rate: float = 0.001,
        learning_rate_range: tuple[float, float] = (1e-5, 50),
        parameters: Parameters = None,
        etas: tuple[float, float] = (0.5, 1.2),
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        if not 0 < learning_rate_range[0] <= learning_rate <= learning_rate_range[1]:
            raise ValueError(
                f"Rprop needs 0 < low <= {learning_rate} <= high, got the range {learning_rate_range}."
            )
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"Rprop needs 0 < etas[0] < 1 < etas[1], got {etas}.")
        self._initial_learning_rate, self._multi_precision = learning_rate, multi_precision
        self._learning_rate_range, self._etas = learning_rate_range, etas
        super().__init__(learning_rate, parameters, None, grad_clip, name)

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        self._add_accumulator("prevs", owner, dtype)
        self._add_accumulator("learning_rates", owner, dtype, self._initial_learning_rate)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _rprop, [*self._learning_rate_range, *self._etas], ()
