"""Rules for training graphs: their one "gradients" op, and Paddle's optimizer ops."""

from __future__ import annotations

from typing import Any

from ... import ops
from ..._core.dispatch import mutation
from ..._core.tensor import Tensor
from .. import _catalog
from ._rules import Call, UnsupportedError, rewrite, runtime_op


@rewrite("gradients", "Loss Parameters*")
def _gradients(loss: Any, parameters: list[Any]) -> Call:
    function: Any = _catalog.find("gradients")
    return Call(function, [[loss], parameters, [None], []], {}, details={"role": "backward"})


def _update(function: Any, state: list[Any], *args: Any) -> Call:
    return Call(function, [state, *args], {}, details={"role": "optimize", "writes": state, "grad_enabled": False})


def _store(state: list[Tensor], values: list[Tensor]) -> None:
    for target, value in zip(state, values, strict=True):
        mutation.assign(target, ops.reshape(value, target.shape))


@runtime_op
def _sgd_step(state: list[Tensor], gradient: Tensor, rate: Tensor) -> None:
    _store(state, [state[0] - rate * gradient])


@runtime_op
def _momentum_step(
    state: list[Tensor], gradient: Tensor, rate: Tensor, mu: float, nesterov: bool, rescale: float, decay: float
) -> None:
    parameter, velocity = state
    gradient = gradient * rescale + parameter * decay
    velocity = velocity * mu + gradient
    _store(state, [parameter - rate * (gradient + velocity * mu if nesterov else velocity), velocity])


@runtime_op
def _adam_step(
    state: list[Tensor],
    gradient: Tensor,
    rate: Tensor,
    beta1: Any,
    beta2: Any,
    epsilon: Any,
    ratio: float,
    decay: float,
) -> None:
    parameter, first, second, power1, power2 = state
    first, second = first * beta1 + gradient * (1 - beta1), second * beta2 + gradient * gradient * (1 - beta2)
    step = first / (1 - power1) / (ops.sqrt(second / (1 - power2)) + epsilon) + parameter * decay
    _store(state, [parameter - rate * ratio * step, first, second, power1 * beta1, power2 * beta2])


@rewrite("sgd", "Param LearningRate Grad ->")
def _sgd(parameter: Any, rate: Any, gradient: Any) -> Call:
    return _update(_sgd_step, [parameter], gradient, rate)


@rewrite("momentum", "Param Grad Velocity LearningRate ; mu use_nesterov rescale_grad regularization_coeff ->")
def _momentum(
    parameter: Any, gradient: Any, velocity: Any, rate: Any, *, regularization_method: str = "", **options: Any
) -> Call:
    decay = options["regularization_coeff"] if regularization_method == "l2_decay" else 0.0
    settings = options["mu"], options.get("use_nesterov", False), options.get("rescale_grad", 1.0), decay
    return _update(_momentum_step, [parameter, velocity], gradient, rate, *settings)


@rewrite(
    "adam adamw",
    "Param Grad LearningRate Moment1 Moment2 Moment2Max Beta1Pow Beta2Pow MasterParam SkipUpdate"
    " (Beta1Tensor|beta1) (Beta2Tensor|beta2) (EpsilonTensor|epsilon) ; -min_row_size_to_use_multithread ->",
)
def _adam(*operands: Any, lr_ratio: float = 1.0, coeff: float = 0.0, with_decay: bool = False) -> Call:
    parameter, gradient, rate, first, second, largest, power1, power2, master, skip, *settings = operands
    if any(each is not None for each in (largest, master, skip)):
        raise UnsupportedError("amsgrad, master weights or loss scaling")
    state = [parameter, first, second, power1, power2]
    return _update(_adam_step, state, gradient, rate, *settings, lr_ratio, coeff if with_decay else 0.0)
