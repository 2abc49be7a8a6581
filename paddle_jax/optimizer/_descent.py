"""Optimizers that follow the gradient or an average of it."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from .._core import dtypes
from .._core.dispatch.op import Array
from .._core.tensor import Tensor
from ._fused import RuleOptimizer, check_range
from ._optimizer import Clip, LearningRate, Parameters, WeightDecay


def _sgd(weight: Array, gradient: Array, rate: Array) -> tuple[Array]:
    return (weight - rate * gradient,)


class SGD(RuleOptimizer):
    """`parameter -= learning_rate * gradient`.

    Args:
        learning_rate: A float or an `LRScheduler`.
        parameters: The tensors to update, or a list of groups. Required outside static mode.
        weight_decay: A regularizer, or a float that means `L2Decay`.
        grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.
        multi_precision: Update float32 copies of half-precision parameters.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[w])
        >>> w.sum().backward()
        >>> optimizer.step()
        >>> w.numpy().round(3)
        array([0.75], dtype=float32)
    """

    _dtypes = frozenset({*RuleOptimizer._dtypes, dtypes.COMPLEX64, dtypes.COMPLEX128})
    _without_gradient = "linear"

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        self._multi_precision = multi_precision
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _sgd, [rate], ()


def _momentum(weight: Array, velocity: Array, gradient: Array, rate: Array, momentum: Array) -> tuple[Array, ...]:
    velocity = momentum * velocity + gradient
    return weight - rate * velocity, velocity


def _nesterov(weight: Array, velocity: Array, gradient: Array, rate: Array, momentum: Array) -> tuple[Array, ...]:
    velocity = momentum * velocity + gradient
    return weight - rate * (gradient + momentum * velocity), velocity


class Momentum(RuleOptimizer):
    """`velocity = momentum * velocity + gradient`, then `parameter -= learning_rate * velocity`.

    With `use_nesterov` the step is `gradient + momentum * velocity`. `rescale_grad` multiplies the gradient
    after clipping and before weight decay.

    Args:
        learning_rate: A float or an `LRScheduler`.
        momentum: The share of the velocity that each step keeps.
        parameters: The tensors to update, or a list of groups. Required outside static mode.
        weight_decay: A regularizer, or a float that means `L2Decay`.
        grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.
        multi_precision: Update float32 copies of half-precision parameters.
        use_multi_tensor: Changes nothing.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> optimizer = paddle.optimizer.Momentum(0.25, 0.9, parameters=[w])
        >>> w.sum().backward()
        >>> optimizer.step()
        >>> w.numpy().round(3)
        array([0.75], dtype=float32)
    """

    _velocity_acc_str = "velocity"
    _slot_names = (_velocity_acc_str,)
    _group_options: ClassVar = {key: f"_{key}" for key in ("momentum", "use_nesterov", "rescale_grad")}
    _dtypes = SGD._dtypes
    _without_gradient = "linear"

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        momentum: float = 0.9,
        parameters: Parameters = None,
        use_nesterov: bool = False,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        rescale_grad: float = 1.0,
        use_multi_tensor: bool = False,
        name: str | None = None,
    ) -> None:
        check_range("momentum", momentum, -np.inf)
        self._momentum, self._use_nesterov, self._rescale_grad = momentum, bool(use_nesterov), rescale_grad
        self._multi_precision = multi_precision
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        return _nesterov if self._use_nesterov else _momentum, [rate, self._momentum], ()


def _averaged(weight: Array, total: Array, recent: Array, gradient: Array, rate: Array, turn: Array) -> Any:
    oldest = turn.astype(dtypes.INT32)
    total = total - recent[oldest] + gradient
    return weight - rate * total, total, recent.at[oldest].set(gradient)


class ASGD(RuleOptimizer):
    """Steps along the mean of the last `batch_num` gradients, all of which it keeps."""

    _slot_names = ("d", "y")
    _counter_names = ("m",)

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        batch_num: int = 1,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        check_range("batch_num", batch_num, 1)
        self._n, self._multi_precision = batch_num, multi_precision
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        self._add_accumulator("d", owner, dtype)
        self._add_accumulator("y", owner, dtype, shape=[self._n, *owner.shape])
        self._add_accumulator("m", owner, dtypes.INT64, shape=[1])

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (steps,) = counters
        return _averaged, [rate / min(steps + 1, self._n), steps % self._n], [steps + 1]
