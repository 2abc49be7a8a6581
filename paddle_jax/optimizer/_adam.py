"""Adam and its relatives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.dispatch.op import Array
from .._core.tensor import Tensor
from ._adaptive import moving_average
from ._fused import RuleOptimizer, check_range
from ._optimizer import Clip, LearningRate, Parameters, WeightDecay

# RAdam trusts the second moment once its effective number of samples passes this.
_RECTIFIED_FROM = 5
_NADAM_DECAY_BASE = 0.96


def _moments(mean: Array, square: Array, gradient: Array, beta1: Array, beta2: Array) -> tuple[Array, Array]:
    return moving_average(mean, gradient, beta1), moving_average(square, gradient * gradient, beta2)


class _MomentOptimizer(RuleOptimizer):
    """Keeps moving averages of the gradient and of its square."""

    _moment1_acc_str, _moment2_acc_str, _moment2_acc_max_str = "moment1", "moment2", "moment2_max"
    _beta1_pow_acc_str, _beta2_pow_acc_str = "beta1_pow_acc", "beta2_pow_acc"
    _slot_names: Sequence[str] = (_moment1_acc_str, _moment2_acc_str)
    _counter_names: ClassVar[Sequence[str]] = (_beta1_pow_acc_str, _beta2_pow_acc_str)
    _wide_slots = True
    _group_options: ClassVar = {key: f"_{key}" for key in ("beta1", "beta2", "epsilon")}

    def _set_constants(self, beta1: float | Tensor, beta2: float | Tensor, epsilon: float | Tensor) -> None:
        check_range("beta1", _number(beta1), below=1)
        check_range("beta2", _number(beta2), below=1)
        check_range("epsilon", _number(epsilon))
        self._beta1, self._beta2, self._epsilon = beta1, beta2, epsilon

    def _constants(self, real: Any) -> list[Any]:
        return [real(_number(each)) for each in (self._beta1, self._beta2, self._epsilon)]

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        super()._add_slots(owner, dtype)
        for name, beta, usual in zip(self._counter_names, (self._beta1, self._beta2), (0.9, 0.999)):
            # Paddle starts the powers of a beta given as a Tensor from the usual value; its numbers follow that.
            first = usual if isinstance(beta, Tensor) else beta
            self._add_accumulator(name, owner, np.promote_types(dtype, dtypes.FLOAT32), first, [1])


def _number(value: Any) -> float:
    return value.item() if isinstance(value, Tensor) else value


def _adam(weight: Array, mean: Array, square: Array, gradient: Array, *scalars: Array) -> Any:
    rate, beta1, beta2, epsilon, kept = scalars
    mean, square = _moments(mean, square, gradient, beta1, beta2)
    return kept * weight - rate * (mean / (jnp.sqrt(square) + epsilon)), mean, square


def _amsgrad(weight: Array, mean: Array, square: Array, peak: Array, gradient: Array, *scalars: Array) -> Any:
    rate, beta1, beta2, epsilon, kept = scalars
    mean, square = _moments(mean, square, gradient, beta1, beta2)
    peak = jnp.maximum(peak, square)
    return kept * weight - rate * (mean / (jnp.sqrt(peak) + epsilon)), mean, square, peak


class _AdamBase(_MomentOptimizer):
    def _set_variant(self, lazy_mode: bool, multi_precision: bool, amsgrad: bool) -> None:
        self._lazy_mode, self._multi_precision, self._amsgrad = lazy_mode, multi_precision, amsgrad
        if amsgrad:
            self._slot_names = (*self._slot_names, self._moment2_acc_max_str)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (beta1, beta2, epsilon), (power1, power2) = self._constants(real), counters
        correction = np.sqrt(1 - power2)
        scalars = [rate * correction / (1 - power1), beta1, beta2, epsilon * correction, 1 - rate * decay]
        return _amsgrad if self._amsgrad else _adam, scalars, [power1 * beta1, power2 * beta2]


class Adam(_AdamBase):
    """`parameter -= learning_rate * m / (sqrt(v) + epsilon)`, with bias-corrected moments `m` and `v`.

    `weight_decay` is added to the gradient; see AdamW for the decoupled kind. With `lazy_mode`, the
    rows of a sparse embedding that got no gradient stay as they are.

    Args:
        learning_rate: A float or an `LRScheduler`.
        beta1, beta2: The decay rates of the gradient's running mean, and of its square's.
        epsilon: Keeps the divisor above 0.
        parameters: The tensors to update, or a list of groups. Required outside static mode.
        grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.
        multi_precision: Update float32 copies of half-precision parameters.
        use_multi_tensor: Changes nothing.
        amsgrad: Divide by the largest second moment so far.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> optimizer = paddle.optimizer.Adam(0.25, parameters=[w])
        >>> w.sum().backward()
        >>> optimizer.step()
        >>> w.numpy().round(3)
        array([0.75], dtype=float32)
    """

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        use_multi_tensor: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        self._set_constants(beta1, beta2, epsilon)
        self._set_variant(lazy_mode, multi_precision, amsgrad)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)


class AdamW(_AdamBase):
    """Adam, after multiplying the parameter by `1 - learning_rate * weight_decay`.

    `apply_decay_param_fun` gets a parameter's name and says whether it decays. `lr_ratio` gets the parameter
    and returns a multiplier of its learning rate.

    Args:
        learning_rate: A float or an `LRScheduler`.
        beta1, beta2: The decay rates of the gradient's running mean, and of its square's.
        epsilon: Keeps the divisor above 0.
        parameters: The tensors to update, or a list of groups. Required outside static mode.
        weight_decay: A float, 0.01 by default. It applies to biases and norms too.
        use_lowprecision_moment: Keep the moments of half-precision parameters in their own dtype.
        grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.
        lazy_mode: Leave alone the rows of a sparse embedding that got no gradient.
        multi_precision: Update float32 copies of half-precision parameters.
        amsgrad: Divide by the largest second moment so far.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> optimizer = paddle.optimizer.AdamW(0.25, parameters=[w], weight_decay=1.0)
        >>> w.sum().backward()
        >>> optimizer.step()
        >>> w.numpy().round(3)
        array([0.5], dtype=float32)
    """

    _group_options: ClassVar = _AdamBase._group_options | {"weight_decay": "_weight_decay"}

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: float | Tensor = 0.01,
        use_lowprecision_moment: bool = False,
        lr_ratio: Callable[[Tensor], float] | None = None,
        apply_decay_param_fun: Callable[[str], bool] | None = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        if not isinstance(weight_decay, int | float | Tensor):
            raise TypeError(
                f"AdamW's `weight_decay` must be a number or Tensor, got {type(weight_decay).__name__}."
            )
        if lr_ratio is not None and not callable(lr_ratio):
            raise AssertionError(f"`lr_ratio` must be a function of a parameter, got {lr_ratio!r}.")
        self._set_constants(beta1, beta2, epsilon)
        self._set_variant(lazy_mode, multi_precision, amsgrad)
        self._weight_decay, self._apply_decay_param_fun = weight_decay, apply_decay_param_fun
        self._lr_ratio, self._wide_slots = lr_ratio, not use_lowprecision_moment
        self._use_lowprecision_moment = use_lowprecision_moment
        self._params_name: set[str] = set()  # subclasses note here what they have decayed
        super().__init__(learning_rate, parameters, None, grad_clip, name)

    def _rate_and_decay(self, parameter: Tensor) -> tuple[float, float]:
        decays = self._apply_decay_param_fun is None or self._apply_decay_param_fun(parameter.name)
        ratio = 1.0 if self._lr_ratio is None else self._lr_ratio(parameter)
        return ratio, _number(self._weight_decay) if decays else 0.0


def _adamax(weight: Array, mean: Array, peak: Array, gradient: Array, *scalars: Array) -> Any:
    rate, beta1, beta2, epsilon = scalars
    mean, peak = moving_average(mean, gradient, beta1), jnp.maximum(jnp.abs(gradient), beta2 * peak + epsilon)
    return weight - rate * (mean / peak), mean, peak


class _PlainMomentOptimizer(_MomentOptimizer):
    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        self._set_constants(beta1, beta2, epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)


class Adamax(_PlainMomentOptimizer):
    """Adam with a decaying maximum of the gradient's magnitude in place of `sqrt(v)`."""

    _moment_acc_str, _inf_norm_acc_str = _slot_names = ("moment", "inf_norm")
    _counter_names = ("beta1_pow_acc",)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (beta1, beta2, epsilon), (power,) = self._constants(real), counters
        return _adamax, [rate / (1 - power), beta1, beta2, epsilon], [power * beta1]


def _lamb(weight: Array, mean: Array, square: Array, gradient: Array, *scalars: Array) -> Any:
    rate, beta1, beta2, epsilon, correction1, correction2, decay, adapts = scalars
    mean, square = _moments(mean, square, gradient, beta1, beta2)
    step = mean / correction1 / (jnp.sqrt(square / correction2) + epsilon) + decay * weight
    size, step_size = jnp.sqrt(jnp.sum(weight * weight)), jnp.sqrt(jnp.sum(step * step))
    trust = jnp.where((adapts > 0) & (size > 0) & (step_size > 0), size / step_size, 1)
    return weight - rate * trust * step, mean, square


class Lamb(_MomentOptimizer):
    """AdamW's step, rescaled to the parameter's own norm. Without decay it is rescaled only if `always_adapt`."""

    _group_options: ClassVar = _MomentOptimizer._group_options | {
        key: f"_{key}" for key in ("lamb_weight_decay", "exclude_from_weight_decay_fn")
    }

    def __init__(
        self,
        learning_rate: LearningRate = 0.001,
        lamb_weight_decay: float = 0.01,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-6,
        parameters: Parameters = None,
        grad_clip: Clip = None,
        exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None = None,
        multi_precision: bool = False,
        always_adapt: bool = False,
        name: str | None = None,
    ) -> None:
        self._set_constants(beta1, beta2, epsilon)
        self._lamb_weight_decay, self._exclude_from_weight_decay_fn = (
            lamb_weight_decay,
            exclude_from_weight_decay_fn,
        )
        self._multi_precision, self.always_adapt = multi_precision, always_adapt
        super().__init__(learning_rate, parameters, None, grad_clip, name)

    def _rate_and_decay(self, parameter: Tensor) -> tuple[float, float]:
        exclude = self._exclude_from_weight_decay_fn
        return 1.0, 0.0 if exclude is not None and exclude(parameter) else self._lamb_weight_decay

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (beta1, beta2, epsilon), (power1, power2) = self._constants(real), counters
        scalars = [rate, beta1, beta2, epsilon, 1 - power1, 1 - power2, decay, decay > 0 or self.always_adapt]
        return _lamb, scalars, [power1 * beta1, power2 * beta2]


class _WideCounters(_PlainMomentOptimizer):
    """Checkpoints hold these optimizers' counters in the parameter's shape, starting at one."""

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        for name in self._counter_names:
            self._add_accumulator(name, owner, dtype, 1.0)
        RuleOptimizer._add_slots(self, owner, dtype)


def _nadam(weight: Array, mean: Array, square: Array, gradient: Array, *scalars: Array) -> Any:
    mean_rate, gradient_rate, beta1, beta2, epsilon, correction = scalars
    mean, square = _moments(mean, square, gradient, beta1, beta2)
    step = (mean_rate * mean + gradient_rate * gradient) / (jnp.sqrt(square / correction) + epsilon)
    return weight - step, mean, square


class NAdam(_WideCounters):
    """Adam with Nesterov momentum, which is `beta1 * (1 - 0.96 ** (t * momentum_decay) / 2)` at step `t`."""

    _counter_names = ("momentum_decay_pow", "beta2_pow", "mu_product")
    _group_options: ClassVar = _MomentOptimizer._group_options | {"momentum_decay": "_momentum_decay"}

    def __init__(
        self,
        learning_rate: LearningRate = 0.002,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-8,
        momentum_decay: float = 0.004,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        check_range("momentum_decay", momentum_decay)
        self._momentum_decay = momentum_decay
        super().__init__(learning_rate, beta1, beta2, epsilon, parameters, weight_decay, grad_clip, name)

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (beta1, beta2, epsilon), (faded, power, product) = self._constants(real), counters
        faded, power = faded * _NADAM_DECAY_BASE, power * beta2
        now, following = (
            beta1 * (1 - each**self._momentum_decay / 2) for each in (faded, faded * _NADAM_DECAY_BASE)
        )
        product = product * now
        rates = rate * following / (1 - product * following), rate * (1 - now) / (1 - product)
        return _nadam, [*rates, beta1, beta2, epsilon, 1 - power], [faded, power, product]


def _radam(weight: Array, mean: Array, square: Array, gradient: Array, *scalars: Array) -> Any:
    rate, beta1, beta2, epsilon, rectified = scalars
    mean, square = _moments(mean, square, gradient, beta1, beta2)
    return weight - rate * mean / jnp.where(rectified > 0, jnp.sqrt(square) + epsilon, 1), mean, square


class RAdam(_WideCounters):
    """Adam with its early variance rectified: plain momentum for the first few steps, then a damped Adam."""

    _counter_names = ("beta1_pow", "beta2_pow", "rho")

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> Any:
        (beta1, beta2, epsilon), (power1, power2, deficit) = self._constants(real), counters
        power1, power2 = power1 * beta1, power2 * beta2
        deficit = (deficit * (beta2 - power2) + power2) / (1 - power2)  # t * beta2**t / (1 - beta2**t)
        limit = 2 / (1 - beta2) - 1
        samples, rate = limit - 2 * deficit, rate / (1 - power1)
        rectified = samples > _RECTIFIED_FROM
        if rectified:
            damping = (samples - 4) * (samples - 2) * limit / ((limit - 4) * (limit - 2) * samples)
            rate = rate * np.sqrt(damping * (1 - power2))
        return _radam, [rate, beta1, beta2, epsilon, rectified], [power1, power2, deficit]
