"""The base of every optimizer. Its underscored hooks keep Paddle's names, since users' subclasses do."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeAlias

import jax.numpy as jnp
import numpy as np

from .. import _higher
from .._core import dtypes
from .._core.access import dtype_of, is_stopped
from .._core.autograd.backward import gradient_of
from .._core.base import tracebacks
from .._core.dispatch import interception, staging
from .._core.dispatch.convert import from_host
from .._core.dispatch.op import Array, Scalar, op
from .._core.dispatch.pace import pace
from .._core.runtime import tape
from .._core.tensor import Tensor
from .._core.tracing import capture
from ..nn.clip import ClipGradBase, ParamsGrads
from ..regularizer import L1Decay, L2Decay, WeightDecayRegularizer
from . import _restore
from ._slots import SlotOwner
from .lr import LambdaDecay, LRScheduler

LearningRate: TypeAlias = float | LRScheduler
Parameters: TypeAlias = Iterable[Tensor] | Iterable[dict[str, Any]] | None
WeightDecay: TypeAlias = float | WeightDecayRegularizer | None
Clip: TypeAlias = ClipGradBase | None


def penalized(gradient: Array, weight: Array, coeff: Array, order: int) -> Array:
    """The gradient with that of an L1 or L2 penalty added."""
    return gradient + coeff * (jnp.sign(weight) if order == 1 else weight)


@op(differentiable=False)
def _add_penalty(gradient: Array, weight: Array, coeff: Scalar, order: int) -> Array:
    return penalized(gradient, weight, coeff, order)


def _regularizer(weight_decay: WeightDecay) -> WeightDecayRegularizer | None:
    if isinstance(weight_decay, int | float | np.number):
        return L2Decay(float(weight_decay))
    if weight_decay is None or isinstance(weight_decay, WeightDecayRegularizer):
        return weight_decay
    raise TypeError(f"`weight_decay` must be a float, L1Decay or L2Decay, got {type(weight_decay).__name__}.")


def _listed(parameters: Any) -> list[Any]:
    if parameters is None:
        raise AttributeError(
            "An optimizer needs `parameters=model.parameters()`; its first argument is the learning rate."
        )
    if isinstance(parameters, Tensor | dict):
        raise TypeError(f"`parameters` must be a list of Tensors or of dicts, got a {type(parameters).__name__}.")
    if callable(parameters) and not isinstance(parameters, Iterable):
        raise TypeError(f"`parameters` takes `model.parameters()`, got a {type(parameters).__name__}.")
    listed = list(parameters)
    kind = dict if listed and isinstance(listed[0], dict) else Tensor
    for each in listed:
        if not isinstance(each, kind):
            raise TypeError(f"`parameters` must hold only Tensors or only dicts, got a {type(each).__name__}.")
    return listed


def _with_gradients(parameters: Iterable[Tensor]) -> ParamsGrads:
    return [(p, g) for p in parameters if not is_stopped(p) and (g := gradient_of(p)) is not None]


def rate_factor(parameter: Tensor) -> float:
    """The parameter's own multiplier of the learning rate."""
    attributes = getattr(parameter, "optimize_attr", None)
    return attributes.get("learning_rate", 1.0) if attributes else 1.0


class Optimizer(SlotOwner):
    """Updates parameters from their gradients.

    `parameters` may be a list of groups: dicts with "params" and options of their own. A group's
    "learning_rate" multiplies the optimizer's. A parameter's own regularizer replaces `weight_decay`.

    A subclass defines `_create_accumulators` and `_append_optimize_op`, or a `step` of its own.

    Gradients add up until `clear_grad()`, so call it after each `step()`.

    Args:
        learning_rate: A float or an `LRScheduler`.
        grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[{"params": [w], "learning_rate": 2.0}])
        >>> w.sum().backward()
        >>> optimizer.step()
        >>> w.numpy().round(3)
        array([0.5], dtype=float32)
    """

    # The options that a group may set besides rate, decay and clipping: key -> attribute.
    _group_options: ClassVar[dict[str, str]] = {}
    helper: Any = None

    @tracebacks.hiding
    def __init__(
        self,
        learning_rate: LearningRate,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        super().__init__(name)
        self._parameter_list = [] if parameters is None and staging.stager() else _listed(parameters)
        if not isinstance(learning_rate, float | LRScheduler):
            raise TypeError(f"`learning_rate` must be a float or LRScheduler, got {type(learning_rate).__name__}.")
        if grad_clip is not None and not isinstance(grad_clip, ClipGradBase):
            raise TypeError(f"`grad_clip` must be a paddle.nn.ClipGradBy... object, got {grad_clip!r}.")
        self._learning_rate: LearningRate = learning_rate
        self.regularization, self._grad_clip = _regularizer(weight_decay), grad_clip
        self._auxiliary_vars: dict[str, Any] = {}
        self._default_dict: dict[str, Any] = {"weight_decay": self.regularization, "grad_clip": grad_clip}
        self._default_dict |= {key: getattr(self, attribute) for key, attribute in self._group_options.items()}
        self._param_groups: list[Any] = self._parameter_list
        if self._is_grouped():
            self._param_groups = []
            for group in self._parameter_list:
                self._add_param_group(dict(group))

    @functools.cached_property
    def type(self) -> str:
        """The name of the built-in rule, such as "adamw"."""
        ours = (each for each in self.__class__.__mro__ if each.__module__.startswith("paddle_jax."))
        return next(ours).__name__.lower()

    @functools.cached_property
    def _dtype(self) -> dtypes.dtype | None:
        return next((each.dtype for each in self._parameters()), None)

    def _is_grouped(self) -> bool:
        return bool(self._param_groups) and isinstance(self._param_groups[0], dict)

    def _parameters(self) -> list[Tensor]:
        if self._is_grouped():
            return [parameter for group in self._param_groups for parameter in group["params"]]
        return self._param_groups

    def _add_param_group(self, param_group: dict[str, Any]) -> None:
        if "params" not in param_group:
            raise AssertionError(f"A parameter group needs the key 'params', got {list(param_group)}.")
        members = param_group["params"]
        if isinstance(members, set):
            raise TypeError("A group's 'params' must have an order; give a list, not a set.")
        members = param_group["params"] = _listed([members] if isinstance(members, Tensor) else members)
        if not set(self._parameters()).isdisjoint(members):
            raise ValueError("A parameter appears in more than one parameter group.")
        for key, default in self._default_dict.items():
            param_group.setdefault(key, default)
        for parameter in members:
            self._adopt(parameter, param_group)
        if self._param_groups and not self._is_grouped():
            self._param_groups = [{"params": self._param_groups, **self._default_dict}]
        self._param_groups.append(param_group)

    def _adopt(self, parameter: Tensor, group: dict[str, Any]) -> None:
        """As in Paddle, a group overwrites the rate and the regularizer that a parameter came with."""
        attributes = getattr(parameter, "optimize_attr", {})
        parameter.optimize_attr = {**attributes, "learning_rate": group.get("learning_rate", 1.0)}
        if "weight_decay" not in self._group_options:
            parameter.regularizer = _regularizer(group.get("weight_decay"))

    def _update_param_group(self, parameters: dict[str, Any]) -> Any:
        """Take on a group's options."""
        for key, attribute in self._group_options.items():
            setattr(self, attribute, parameters.get(key, self._default_dict.get(key, getattr(self, attribute))))
        return parameters["params"]

    def get_lr(self) -> float:
        """The learning rate that the next step will use."""
        rate = self._learning_rate
        now = rate() if isinstance(rate, LRScheduler) else rate
        capture.assume(lambda: self.get_lr() == now, unless_changed=True)
        return now

    def set_lr(self, value: float) -> None:
        if not isinstance(value, int | float):
            raise TypeError(f"set_lr takes a float, got {type(value).__name__}.")
        if isinstance(self._learning_rate, LRScheduler):
            raise RuntimeError("set_lr would conflict with this optimizer's LRScheduler; use set_lr_scheduler.")
        capture.effect(lambda: setattr(self, "_learning_rate", float(value)))

    def set_lr_scheduler(self, scheduler: LRScheduler) -> None:
        if not isinstance(scheduler, LRScheduler):
            raise TypeError(f"set_lr_scheduler takes an LRScheduler, got {type(scheduler).__name__}.")
        self._learning_rate = scheduler

    def _global_learning_rate(self, program: Any = None) -> Tensor:
        return from_host(np.array(self.get_lr(), dtypes.FLOAT32))

    def _create_param_lr(self, param_and_grad: tuple[Tensor, Tensor]) -> Tensor:
        parameter = param_and_grad[0]
        dtype = dtypes.FLOAT64 if dtype_of(parameter) == dtypes.FLOAT64 else dtypes.FLOAT32
        return from_host(np.array(self.get_lr() * rate_factor(parameter), dtype))

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        self._auxiliary_vars[key] = val

    def _get_auxiliary_var(self, key: str) -> Any:
        return self._auxiliary_vars.get(key)

    @tracebacks.hiding
    def step(self) -> None:
        """Update every trainable parameter that has a gradient."""
        if self._is_grouped():
            for index, group in enumerate(self._param_groups):
                self._apply_optimize(None, None, {**group, "params": _with_gradients(group["params"])}, index)
        else:
            self._apply_optimize(None, None, _with_gradients(self._param_groups))
        pace.end_stretch()
        tape.end_step()

    def backward(
        self,
        loss: Tensor,
        startup_program: Any = None,
        parameters: Iterable[Tensor] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
        callbacks: Any = None,
    ) -> ParamsGrads:
        """The (parameter, gradient) pairs that `loss.backward()` left. It does not run backward itself."""
        if not isinstance(loss, Tensor):
            raise AssertionError(f"`loss` must be a Tensor, got {type(loss).__name__}.")
        if (stager := staging.stager()) is not None:
            if callbacks:
                raise NotImplementedError("backward takes no callbacks; work on the gradients that it returns.")
            return stager.backward(loss, parameters or self._parameters() or None, no_grad_set)  # type: ignore[no-any-return]
        pairs = _with_gradients(parameters or self._parameters())
        skipped = {each if isinstance(each, str) else each.name for each in no_grad_set or ()}
        return [pair for pair in pairs if pair[0].name not in skipped] if skipped else pairs

    def apply_gradients(self, params_grads: ParamsGrads) -> list[Any]:
        """Take a step with the given (parameter, gradient) pairs."""
        if (stager := staging.stager()) is not None:
            return stager.optimize(self, params_grads)  # type: ignore[no-any-return]
        remaining = [(p, g) for p, g in params_grads if g is not None and not p.stop_gradient]
        for index, group in enumerate(self._param_groups if self._is_grouped() else ()):
            members = set(group["params"])
            chosen = [pair for pair in remaining if pair[0] in members]
            remaining = [pair for pair in remaining if pair[0] not in members]
            self._apply_optimize(None, None, {**group, "params": chosen}, index)
        if remaining:
            self._apply_optimize(None, None, remaining)
        tape.end_step()
        return []

    def minimize(
        self,
        loss: Tensor,
        startup_program: Any = None,
        parameters: Iterable[Tensor] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
    ) -> tuple[list[Any], ParamsGrads]:
        """`step()` on chosen parameters, after `loss.backward()`. In static mode, adds both to the Program."""
        with staging.program_of(loss, startup_program):
            params_grads = self.backward(loss, startup_program, parameters, no_grad_set)
            return self.apply_gradients(params_grads), params_grads

    def _apply_optimize(
        self, loss: Any, startup_program: Any, params_grads: Any, param_group_idx: int = 0
    ) -> None:
        """Update one group: a list of (parameter, gradient) pairs, or a group's dict with those as "params"."""
        clip = self._grad_clip
        if isinstance(params_grads, dict):
            self._update_param_group(params_grads)
            params_grads, clip = params_grads["params"], params_grads.get("grad_clip", clip)
        was_enabled = tape.state.grad_enabled
        try:  # not `grad_mode`, whose exit Ctrl-C could cut short
            tape.state.grad_enabled = False
            with interception.using_policy(None):
                self._update_all(params_grads, clip)
        finally:
            tape.state.grad_enabled = was_enabled

    def _update_all(self, params_grads: ParamsGrads, clip: Clip) -> None:
        if self._get_auxiliary_var("found_inf"):  # a subclass may keep any state, so it must not run at all
            return
        if clip is not None:
            params_grads = clip(params_grads)
        block = self._block()
        self._create_accumulators(block, [parameter for parameter, _ in params_grads])
        params_grads = self.append_regularization_ops(params_grads, self.regularization)
        for pair in params_grads:
            self._append_optimize_op(block, pair)
        self._finish_update(block, params_grads)

    def append_regularization_ops(
        self, parameters_and_grads: ParamsGrads, regularization: Any = None
    ) -> ParamsGrads:
        """The pairs with each parameter's penalty added to its gradient."""
        return [(p, self._create_regularization_of_grad(p, g, regularization)) for p, g in parameters_and_grads]

    def _create_regularization_of_grad(self, param: Tensor, grad: Tensor, regularization: Any = None) -> Tensor:
        regularizer = getattr(param, "regularizer", None) or regularization
        if regularizer is None or grad is None:
            return grad
        if callable(regularizer):
            return grad + regularizer(param, grad, None)
        return _add_penalty(grad, param, float(regularizer._coeff), 1 if isinstance(regularizer, L1Decay) else 2)

    def _append_optimize_op(self, block: Any, param_and_grad: tuple[Tensor, Tensor]) -> Any:
        """Update one parameter from its clipped and regularized gradient."""
        raise NotImplementedError(f"{type(self).__name__} must define `_append_optimize_op` or `step`.")

    def _finish_update(self, block: Any, parameters_and_grads: ParamsGrads) -> None:
        """Runs after a group has been updated."""

    @tracebacks.hiding
    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Set the gradients to zeros, or to None. Zeros still move a parameter through momentum and decay."""
        for parameter in self._parameters():
            if not is_stopped(parameter):
                parameter.clear_gradient(set_to_zero)
        tape.flush_ended_step()

    clear_gradients = clear_grad

    def zero_grad(self, set_to_none: bool = True) -> None:
        self.clear_grad(not set_to_none)

    def state_dict(self) -> dict[str, Any]:
        """The live slots under their generated names, the master weights and the scheduler's state."""
        state: dict[str, Any] = dict(self._accumulators_holder)
        state |= {slot.name: slot for slots in self._accumulators.values() for slot in slots.values()}
        if self._master_weights:
            state["master_weights"] = dict(self._master_weights)
        if isinstance(self._learning_rate, LRScheduler):
            state["LR_Scheduler"] = self._learning_rate.state_dict()
        return state

    def sharded_state_dict(self, model_sharded_state_dict: Mapping[str, Any]) -> dict[str, Any]:
        """The slots as ShardedWeights under their weights' keys: `fc.weight.moment1_0`; a master's is `.w_0`."""
        sharded, state, seen = _higher.sharded_weights, {}, set()
        for key, weight in sorted(model_sharded_state_dict.items()):
            parameter = weight.local_tensor
            if parameter in seen or parameter not in self._keys:
                continue
            seen.add(parameter)
            slots = self._slots_of(parameter) | {"w": self._master_weights.get(self._key(parameter))}
            for kind, slot in slots.items():
                name = f"{key}.{kind}_0"
                if slot is not None and slot.shape == parameter.shape:
                    state[name] = sharded.create_sharded_weight_with_new_local(name, slot, weight)
                elif slot is not None:
                    state[name] = sharded.make_replicated_sharded_weight(name, slot)
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Resume from a `state_dict()`. If it does not fit, raise and change nothing.

        Parameters are matched by name, or by position where only the numbers in their names differ.
        """
        if not isinstance(state_dict, Mapping):
            raise TypeError(f"set_state_dict takes a dict, got {type(state_dict).__name__}.")
        commit = _restore.prepare(self, self._parameters(), state_dict)
        if isinstance(self._learning_rate, LRScheduler):
            if "LR_Scheduler" in state_dict:
                self._learning_rate.set_state_dict(state_dict["LR_Scheduler"])
            elif not isinstance(self._learning_rate, LambdaDecay):
                raise AssertionError("The optimizer has an LRScheduler, but the state has no 'LR_Scheduler'.")
        commit()

    load_state_dict = set_state_dict
