"""Optimizers that average a model's weights over time."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from ... import ops
from ..._core.base import names
from ..._core.dispatch import mutation, staging
from ..._core.dispatch.convert import from_host
from ..._core.dispatch.op import Array, op
from ..._core.runtime.grad_mode import grad_mode
from ..._core.tensor import Tensor
from ...nn.clip import ParamsGrads
from ...optimizer import Optimizer
from ...optimizer._optimizer import _with_gradients
from ...static import default_main_program, global_scope
from ...static._optimize import filled

# After this many steps the newest sum is set aside, before it grows too large for a step to register.
_STEPS_IN_A_SUM = 16384


@op(differentiable=False)
def _look_ahead(fast: Array, slow: Array, step: Array, alpha: float, k: int) -> tuple[Array, Array]:
    slow = jnp.where(step[0] == 1, fast, slow)
    met, meets = slow + alpha * (fast - slow), step[0] % k == 0
    return jnp.where(meets, met, fast), jnp.where(meets, met, slow)


@op(differentiable=False)
def _accumulate(weight: Array, slots: Sequence[Array], rate: float, least: int, most: int) -> list[Array]:
    newest, earlier, last_window, count, last_count, steps = slots
    newest, count, steps = newest + weight, count + 1, steps + 1
    is_long = steps[0] % _STEPS_IN_A_SUM == 0
    newest, earlier = jnp.where(is_long, 0, newest), jnp.where(is_long, earlier + newest, earlier)
    is_full = count[0] >= jnp.maximum(least, jnp.minimum(most, jnp.floor(steps[0] * rate)))
    kept = newest, earlier, last_window, count, last_count
    restarted: Sequence[Array] = 0, 0, newest + earlier, 0, count
    return [*(jnp.where(is_full, new, old) for new, old in zip(restarted, kept)), steps]


class _Averaging(Optimizer):
    def _slot(self, name: str, parameter: Tensor, counts: bool = False) -> Tensor:
        """A slot in eager mode, and a persistable variable in a Program."""
        shape, dtype = ([1], "int64") if counts else (parameter.shape, parameter.dtype)
        if (stager := staging.stager()) is None:
            return self._add_accumulator(name, parameter, dtype, shape=shape)
        return filled(stager, f"{parameter.name}_{name}_0", shape, dtype, 0)  # type: ignore[no-any-return]


class LookAhead(_Averaging):
    """Every `k` inner steps, slow weights move `alpha` of the way to the model's, and replace them."""

    def __init__(
        self, inner_optimizer: Optimizer, alpha: float = 0.5, k: int = 5, name: str | None = None
    ) -> None:
        if inner_optimizer is None or not 0 <= alpha <= 1 or not isinstance(k, int) or k < 1:
            raise AssertionError(f"LookAhead needs an optimizer, alpha in [0, 1] and k >= 1; got {alpha} and {k}.")
        super().__init__(float(alpha), inner_optimizer._parameters(), name=name)
        self.inner_optimizer, self.alpha, self.k, self.type = inner_optimizer, alpha, k, "lookahead"
        self._steps = from_host(np.zeros(1, np.int32))

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        super()._set_auxiliary_var(key, val)
        self.inner_optimizer._set_auxiliary_var(key, val)

    def _create_accumulators(self, block: Any, parameters: Sequence[Tensor]) -> None:
        for parameter in parameters:
            self._slot("slow", parameter)

    def _follow(self, params_grads: ParamsGrads, steps: Tensor) -> None:
        with grad_mode(False):
            mutation.assign(steps, steps + 1)
            for parameter, _ in params_grads:
                pair = parameter, self._slot("slow", parameter)
                for target, source in zip(pair, _look_ahead(*pair, steps, self.alpha, self.k)):
                    mutation.assign(target, source)

    def step(self) -> None:
        self.inner_optimizer.step()
        self._follow(_with_gradients(self._parameters()), self._steps)

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> tuple[list[Any], ParamsGrads]:
        with staging.program_of(loss, startup_program):
            result = self.inner_optimizer.minimize(loss, startup_program, parameters, no_grad_set)
            stager = staging.stager()
            steps = stager and filled(stager, names.generate("lookahead_step"), [1], "int32", 0)
            self._follow(result[1], self._steps if stager is None else steps)
        return result


class ModelAverage(_Averaging):
    """Keeps the mean of recent weights, which `apply` puts in their place for evaluation.

    A window closes after `average_window_rate` of all steps so far, within the two limits. The mean covers the
    last closed window and the open one.
    """

    _SUMS = ("sum_1", "sum_2", "sum_3")
    _COUNTS = ("num_accumulates", "old_num_accumulates", "num_updates")

    def __init__(
        self,
        average_window_rate: float,
        parameters: Any = None,
        min_average_window: int = 10000,
        max_average_window: int = 10000,
        name: str | None = None,
    ) -> None:
        super().__init__(0.0, parameters, name=name)
        self.average_window, self.type = average_window_rate, "average_accumulates"
        self.min_average_window, self.max_average_window = min_average_window, max_average_window
        # In static mode, the names of each parameter and its slots.
        self._variables: list[list[str]] = []
        if staging.stager() is not None:
            for parameter in self._parameters() or default_main_program().all_parameters():
                self._variables.append([each.name for each in (parameter, *self._slots(parameter))])
                self._add(parameter)

    def _slots(self, parameter: Tensor) -> list[Tensor]:
        return [
            self._slot(name, parameter, name in self._COUNTS) for name in (*self._SUMS, *self._COUNTS, "restore")
        ]

    def _create_accumulators(self, block: Any, parameters: Sequence[Tensor]) -> None:
        for parameter in parameters:
            self._slots(parameter)

    def _add(self, parameter: Tensor) -> None:
        slots, limits = self._slots(parameter)[:-1], (self.min_average_window, self.max_average_window)
        for slot, updated in zip(slots, _accumulate(parameter, slots, self.average_window, *limits)):
            mutation.assign(slot, updated)

    def step(self) -> None:
        """Count the present value of every parameter that has a gradient."""
        for parameter, _ in _with_gradients(self._parameters()):
            self._add(parameter)

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> Any:
        if staging.stager() is None:
            self.step()

    def _held(self, executor: Any) -> list[list[Any]]:
        """Each parameter with its slots, as tensors that have values."""
        if not self._variables:
            return [[parameter, *self._slots(parameter)] for parameter in self._parameters()]
        if executor is None:
            raise RuntimeError("In static mode, ModelAverage needs the Executor.")
        return [list(map(global_scope().get, group)) for group in self._variables]

    @contextlib.contextmanager
    def apply(self, executor: Any = None, need_restore: bool = True) -> Iterator[None]:
        """Use the averages inside a `with` block. A parameter that was never counted keeps its value."""
        with staging.suspended(), grad_mode(False):
            for parameter, *sums, count, last_count, _, backup in self._held(executor):
                mutation.assign(backup, parameter)
                steps = (count + last_count)[0]
                mean = (ops.add_n(sums).astype("float64") / steps.astype("float64")).astype(parameter.dtype)
                mutation.assign(parameter, ops.where(steps > 0, mean, parameter))
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: Any = None) -> None:
        """Bring back the values from before `apply`."""
        with staging.suspended():
            for parameter, *_, backup in self._held(executor):
                mutation.assign(parameter, backup)
