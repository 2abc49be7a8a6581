"""Runs an update rule as one op per parameter, with the clip factor and the penalty folded in."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, NamedTuple

import jax.numpy as jnp
import numpy as np

from .._core import dtypes, place
from .._core.access import dtype_of, shape_of, storage_of, value_of, view_of
from .._core.autograd import sparse
from .._core.base.cache import Cache
from .._core.base.interrupts import HeldSignals
from .._core.base.recorder import active
from .._core.dispatch import mutation
from .._core.dispatch.op import Array, Op, op
from .._core.ir.kernel import Kernel
from .._core.ir.routine import rewritable
from .._core.ir.value import Value, quietly
from .._core.runtime import tape
from .._core.tensor import Tensor, borrowed
from .._core.tracing import capture
from ..nn.clip import ClipGradByGlobalNorm, ParamsGrads, needs_clip
from ..regularizer import L1Decay, L2Decay
from . import _skipping
from ._optimizer import Clip, Optimizer, penalized, rate_factor
from ._rows import RowStep, are_on_host
from ._slots import HALVES

# (weight, slots..., gradient, scalars...) -> (weight, slots...)
Rule = Callable[..., Any]

_PENALTY_ORDERS = {L1Decay: 1, L2Decay: 2}
# A subclass that replaces one of these gets every stage of the step as a call of its own.
_HOOKS = (
    "_append_optimize_op", "_create_accumulators", "_create_param_lr", "_create_regularization_of_grad",
    "_finish_update", "append_regularization_ops",
)  # fmt: skip


@op
def _optimizer_update(
    state: Sequence[Array],
    gradient: Array,
    scalars: Array,
    clip: Array | None,
    skip: Array | None,
    rule: Rule,
    master: bool,
    order: int,
) -> Sequence[Array]:
    """`state` is the parameter, its master if any, and its slots; results in that order reuse their memory.

    With a `clip` factor, the clipped gradient follows them. `scalars` is a vector of the gradient's scale, the
    penalty's coefficient and the rule's own numbers: one run-time input that many parameters share. Where
    `skip` is true, the state stays as it is.
    """
    if gradient.shape != state[0].shape:
        shapes = f"{list(state[0].shape)} has a gradient of shape {list(gradient.shape)}"
        raise ValueError(f"(InvalidArgument) A parameter of shape {shapes}.")
    with rewritable("update"):
        if clip is not None:
            gradient = (gradient * clip).astype(gradient.dtype)
        working = jnp.promote_types(state[0].dtype, scalars.dtype)
        weight, *slots = (each.astype(working) for each in state[master:])
        scale, coeff, *own = (scalars[i] for i in range(scalars.size))
        scaled = gradient.astype(working) * scale
        results = rule(weight, *slots, penalized(scaled, weight, coeff, order) if order else scaled, *own)
    updated = [new.astype(old.dtype) for new, old in zip([*results[:master], *results], state)]
    if skip is not None:
        updated = [jnp.where(skip.reshape(()), old, new) for old, new in zip(state, updated)]
    return updated if clip is None else [*updated, gradient]


@functools.cache
def _on_used_rows(rule: Rule, slot_count: int) -> Rule:
    """`rule`, except that rows without a gradient keep their weights and slots."""

    def lazy_rule(*arguments: Array) -> list[Array]:
        is_used = (arguments[1 + slot_count] != 0).any(-1, keepdims=True)
        return [jnp.where(is_used, new, old) for new, old in zip(rule(*arguments), arguments)]

    return lazy_rule


class _Bound(NamedTuple):
    """A parameter's tensors, looked up once."""

    parameter: Tensor
    # What the rule updates: the parameter, its master and its slots, or some rows of each.
    state: list[Tensor]
    counters: list[Tensor]
    has_master: bool
    dtype: np.dtype
    # Equal for parameters that can share a plan: the scalars' type and the counters' shapes.
    # The default lets the shorter tuples in older pickles be rebuilt, before they are dropped.
    kind: tuple[Any, ...] = ()


class _Plan(NamedTuple):
    rule: Rule
    scalars: np.ndarray
    counters: list[Value]


_SMALLEST_NORMAL = {real: np.finfo(real).tiny for real in (np.float32, np.float64)}
_UPDATE = Op(_optimizer_update.__wrapped__)
_kernels: Cache[Hashable, Kernel] = Cache(8192)
_type_of = operator.attrgetter("shape", "dtype")


def _update_directly(
    bound: _Bound, gradient: Tensor, scalars: Tensor, clip: Tensor | None, rule: Rule, order: int
) -> None:
    """`_optimizer_update` and its writes, without sorting out an op's arguments for each parameter."""
    storages = [storage_of(each) for each in (*bound.state, gradient, scalars)]
    values = [each.value for each in storages]
    if clip is not None:
        values.append(value_of(clip))
    key = (rule, order, bound.has_master, *map(_type_of, values))
    found = _kernels.recent(key) or _kernels.get(key)
    if found is None:
        arguments = [bound.state, gradient, scalars, clip, None, rule, bound.has_master, order]
        found = _kernels[key] = _UPDATE.kernel_for(arguments)[0]
    for storage, result in zip(storages, tape.state.tape.record(found, values)):
        storage.replace(result)


def _apply(
    bound: _Bound, gradient: Tensor, scalars: Tensor, clip: Tensor | None, skip: Tensor | None, rule: Rule,
    order: int,
) -> None:  # fmt: skip
    if place.several and not place.visit.insists and bound.parameter.place != place.current_place():
        with place.visiting(bound.parameter.place):
            return _apply(bound, gradient, scalars, clip, skip, rule, order)
    target, held = bound.state[0], storage_of(gradient)
    is_shared = borrowed and (id(storage_of(target)) in borrowed or id(held) in borrowed)
    if not (active or skip is not None or view_of(target) or view_of(gradient) or held.is_sparse or is_shared):
        return _update_directly(bound, gradient, scalars, clip, rule, order)
    results = _optimizer_update(bound.state, gradient, scalars, clip, skip, rule, bound.has_master, order)
    for target, result in zip((*bound.state, gradient), results):
        mutation.assign(target, result)


def _filled(like: Value, number: Any) -> np.ndarray:
    array = np.array([number], like.dtype)
    return array if like.shape == (1,) else np.broadcast_to(array[0], like.shape)


def _undo_if_void(bounds: list[_Bound]) -> None:
    """A flush that fails restores the parameters whose updates are void; their counters then go back too."""
    before = [(bound, [storage_of(each).value for each in bound.counters]) for bound in bounds]

    def undo(void: set[int]) -> None:
        for bound, values in before:
            if id(storage_of(bound.state[0])) in void:
                for counter, value in zip(bound.counters, values):
                    storage_of(counter).replace(value)

    tape.state.tape.recording.undo.append(undo)


def check_range(name: str, value: Any, low: float = 0.0, below: float = float("inf")) -> None:
    if value is None or not low <= float(value) < below:
        raise ValueError(f"`{name}` must be in [{low:g}, {below:g}), got {value}.")


class RuleOptimizer(Optimizer):
    """An optimizer defined by its slots and a pure rule.

    Counters are slots that do not depend on the gradient, such as the powers of beta. They are computed on the
    host, in the precision that checkpoints hold, and reach the rule as run-time scalars.
    """

    _slot_names: Sequence[str] = ()
    _counter_names: ClassVar[Sequence[str]] = ()
    # Whether the slots of a 16-bit parameter are float32 even without a master weight.
    _wide_slots = False
    _dtypes: ClassVar[frozenset[np.dtype]] = frozenset({*HALVES, dtypes.FLOAT32, dtypes.FLOAT64})
    _rescale_grad = 1.0
    _lazy_mode = False
    # What the rule does to a row whose gradient is zero: "nothing", a "linear" map of its state, or "other".
    _without_gradient = "other"

    def _plan(self, real: Any, rate: Any, decay: Any, *counters: Any) -> tuple[Rule, Sequence[Any], Sequence[Any]]:
        """This step's rule, its scalars and the counters' next values. `real` converts to the working dtype."""
        raise NotImplementedError

    def _rate_and_decay(self, parameter: Tensor) -> tuple[float, float]:
        """A further multiplier of this parameter's learning rate, and its decoupled weight decay."""
        return 1.0, 0.0

    def _add_slots(self, owner: Tensor, dtype: np.dtype) -> None:
        for name in self._slot_names:
            self._add_accumulator(name, owner, dtype)

    def _create_accumulators(self, block: Any, parameters: Sequence[Tensor]) -> None:
        for parameter in parameters:
            owner = self._create_master_weight(parameter) if self._has_master(parameter) else parameter
            self._add_moments_pows(owner)

    def _add_moments_pows(self, p: Tensor) -> None:
        dtype = dtype_of(p)
        self._add_slots(p, dtypes.FLOAT32 if self._wide_slots and dtype in HALVES else dtype)

    def _bind(self, parameter: Tensor) -> _Bound:
        dtype = dtype_of(parameter)
        if dtype not in self._dtypes:
            raise RuntimeError(
                f"(NotFound) {type(self).__name__} cannot update {parameter.name}, a {dtype} Tensor."
            )
        with place.visiting(parameter.place):
            self._create_accumulators(self._block(), [parameter])
        masters = [self._create_master_weight(parameter)] if self._has_master(parameter) else []
        slots = [self._get_accumulator_master(name, parameter) for name in self._slot_names]
        counters = [self._get_accumulator_master(name, parameter) for name in self._counter_names]
        real = np.float64 if dtype in (dtypes.FLOAT64, dtypes.COMPLEX128) else np.float32
        kind = (real, *(shape_of(counter) for counter in counters))
        bound = self._bound[parameter] = _Bound(
            parameter, [parameter, *masters, *slots], counters, bool(masters), dtype, kind
        )
        return bound

    def _new_plan(self, bound: _Bound, rate: float, decay: float, coeff: float, counts: list[Any]) -> _Plan:
        real = bound.kind[0]
        olds = [value_of(counter) for counter in bound.counters]
        typed = [old.dtype.type(count) for old, count in zip(olds, counts)]
        rule, scalars, after = quietly(self._plan, real, real(rate), real(decay), *typed)
        values = [Value(_filled(old, new)) for old, new in zip(olds, after)]
        smallest = _SMALLEST_NORMAL[real]  # XLA takes a smaller epsilon for zero, and a zero gradient gives 0 / 0
        scalars = [smallest if 0 < each < smallest else each for each in scalars]
        return _Plan(rule, np.array([self._rescale_grad, coeff, *scalars], real), values)

    def _penalty(self, parameter: Tensor, regularize: bool) -> tuple[int, float]:
        penalty: Any = regularize and (getattr(parameter, "regularizer", None) or self.regularization)
        return (_PENALTY_ORDERS[type(penalty)], penalty._coeff) if penalty else (0, 0.0)

    def _advance(
        self, bounds: list[_Bound], rate: float | None, regularize: bool, skipped: Tensor | None
    ) -> list[_Plan]:
        """The host's part of a step: move the counters on, and plan each parameter's update."""
        if self._counter_names:
            _undo_if_void(bounds)
        shared: dict[Hashable, _Plan] = {}
        plans, base_rate = [], float(self.get_lr()) if rate is None else rate
        for bound in bounds:
            parameter = bound.parameter
            factor, decay = self._rate_and_decay(parameter)
            if rate is None:
                factor *= rate_factor(parameter)
            coeff = self._penalty(parameter, regularize)[1]
            counts = [storage_of(counter).value.numpy().item(0) for counter in bound.counters]
            key = (bound.kind, factor, decay, coeff, *counts)
            plan = shared.get(key)
            if plan is None:
                plan = shared[key] = self._new_plan(bound, base_rate * factor, decay, coeff, counts)
                if skipped is not None:
                    olds = [storage_of(counter).value for counter in bound.counters]
                    plan.counters[:] = [_skipping.either(skipped, *pair) for pair in zip(olds, plan.counters)]
            for counter, value in zip(bound.counters, plan.counters):
                storage_of(counter).replace(value)
            plans.append(plan)
        return plans

    def _bound_to(self, parameter: Tensor) -> _Bound:
        bound = self._bound.get(parameter)
        if bound is None or bound.dtype is not storage_of(parameter).value.dtype:
            return capture.unwatched(lambda: self._bind(parameter))
        return bound  # type: ignore[no-any-return]

    def _by_rows(self, bound: _Bound, gradient: Tensor, order: int, skip: Tensor | None) -> RowStep | None:
        """For a sparse gradient, the rows to update, unless the others cannot be left for later."""
        effect = "nothing" if self._lazy_mode else self._without_gradient
        drifts = bool(order or (effect == "linear" and self._slot_names))
        is_linear = effect == "linear" and order != 1 and skip is None and bound.dtype not in HALVES
        if effect == "other" or (drifts and not (is_linear and are_on_host(bound.state))):
            return None
        rows = sparse.rows_of(gradient, shape_of(bound.parameter))
        return None if rows is None else RowStep(bound.state, rows, drifts)

    def _is_lazy(self, parameter: Tensor, gradient: Tensor) -> bool:
        return sparse.is_sparse(gradient) or getattr(parameter, "_has_sparse_gradient", False)

    def _update(self, pairs: ParamsGrads, rate: float | None, clip: Tensor | None, regularize: bool) -> None:
        """Update each parameter at `rate`, or by default at its own."""
        pairs = [pair for pair in pairs if 0 not in storage_of(pair[0]).value.shape]
        bounds, known = [self._bound_to(parameter) for parameter, _ in pairs], self._bound
        options = {name: getattr(self, name) for name in self._group_options.values() if self._is_grouped()}
        rules: list[Rule] = []
        skip, skipped = self._get_auxiliary_var("found_inf"), None
        if not isinstance(skip, Tensor):
            if skip:
                return
            skip = None
        elif self._counter_names:
            skipped = _skipping.record(skip, [counter for bound in bounds for counter in bound.counters])

        orders = [self._penalty(parameter, regularize)[0] for parameter, _ in pairs]
        row_steps: dict[Tensor, RowStep] = {}
        for position, ((parameter, gradient), bound) in enumerate(zip(pairs, bounds)):
            if sparse.is_sparse(gradient) and (step := self._by_rows(bound, gradient, orders[position], skip)):
                row_steps[parameter], bounds[position] = step, bound._replace(state=step.take())

        def advance() -> list[np.ndarray]:
            vars(self).update(options)
            plans = self._advance(bounds, rate, regularize, skipped)
            rules[:] = [plan.rule for plan in plans]
            return [plan.scalars for plan in plans]

        capture.assume(lambda: self._bound is known)  # loading a state replaces the slots
        all_scalars = capture.run_time(advance)
        for (parameter, gradient), bound, scalars, rule, order in zip(pairs, bounds, all_scalars, rules, orders):
            own_clip = clip if clip is not None and needs_clip(parameter) else None
            if row_steps and (step := row_steps.get(parameter)):
                _apply(bound, step.rows.values, scalars, own_clip, skip, rule, order)
                step.put(bound.state, rule, scalars)
                continue
            if self._lazy_mode and self._is_lazy(parameter, gradient):
                rule = _on_used_rows(rule, len(self._slot_names))
            _apply(bound, gradient, scalars, own_clip, skip, rule, order)

    def _can_fuse(self, params_grads: ParamsGrads) -> bool:
        penalties = {type(getattr(p, "regularizer", None) or self.regularization) for p, _ in params_grads}
        return penalties <= {type(None), *_PENALTY_ORDERS} and all(
            getattr(getattr(self, hook), "__func__", None) is getattr(RuleOptimizer, hook) for hook in _HOOKS
        )

    def _update_all(self, params_grads: ParamsGrads, clip: Clip) -> None:
        if not self._can_fuse(params_grads):
            return super()._update_all(params_grads, clip)
        factor = None
        if type(clip) is ClipGradByGlobalNorm:
            factor = clip._factor(params_grads)
        elif clip is not None:
            params_grads = clip(params_grads)
        with HeldSignals():  # a checkpoint that a handler saves has the whole update, or none of it
            self._update(params_grads, None, factor, True)

    def _create_regularization_of_grad(self, param: Tensor, grad: Tensor, regularization: Any = None) -> Tensor:
        summed = super()._create_regularization_of_grad(param, grad, regularization)
        if summed is grad or self._rescale_grad == 1:
            return summed
        return grad + (summed - grad) / self._rescale_grad  # the update will scale the penalty too

    def _append_optimize_op(self, block: Any, param_and_grad: tuple[Tensor, Tensor]) -> None:
        self._update([param_and_grad], self._create_param_lr(param_and_grad).item(), None, False)
