"""Gradient merge: one update from the gradients of several steps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ... import ops
from ..._core.access import dtype_of, storage_of
from ..._core.dispatch import mutation, staging
from ..._core.dispatch.convert import from_host
from ..._core.runtime import tape
from ..._core.runtime.grad_mode import grad_mode
from ..._core.tensor import Tensor
from ..._core.tracing import capture
from ...jit import _runtime
from ...nn.clip import ParamsGrads
from ...optimizer import Optimizer
from ...optimizer._optimizer import _with_gradients
from ...optimizer._slots import HALVES, saved_value
from ...static._optimize import filled

_STEP, _SUFFIX = "gradient_merge_step", "@GRAD@GradientMerge"


def _sum_dtype(parameter: Tensor) -> np.dtype:
    own = dtype_of(parameter)
    return np.dtype(np.float32) if own in HALVES else own


class GradientMergeOptimizer:
    """Adds up the gradients of `k_steps` steps, then lets `inner_optimizer` apply their mean, or their sum.

    Use it as you would the inner one: `minimize` in static mode, `step` and `clear_grad` after each eager
    `backward`. The sums and the count are part of the saved state, so a save in mid-cycle resumes exactly.
    """

    def __init__(self, inner_optimizer: Optimizer, k_steps: int = 1, avg: bool = True) -> None:
        if inner_optimizer is None:
            raise AssertionError("GradientMergeOptimizer needs an inner optimizer.")
        if not isinstance(k_steps, int) or k_steps < 1:
            raise AssertionError(f"k_steps must be a positive int, got {k_steps!r}.")
        self.inner_optimizer, self.k_steps, self.avg, self.type = inner_optimizer, k_steps, avg, "gradient_merge"
        self._count = 0
        self._sums: dict[Tensor, Tensor] = {}

    def __getattr__(self, name: str) -> Any:
        if name == "inner_optimizer":
            raise AttributeError(name)
        return getattr(self.inner_optimizer, name)

    def _update(self, sums: ParamsGrads) -> None:
        scale = 1 / self.k_steps if self.avg else 1.0
        self.inner_optimizer.apply_gradients([(p, (total * scale).astype(p.dtype)) for p, total in sums])

    def _append(self, stager: Any, pairs: ParamsGrads) -> None:
        k, zero, count = (
            filled(stager, name, [1], "int32", value)
            for name, value in (("gradient_merge_k", self.k_steps), ("gradient_merge_zero", 0), (_STEP, 0))
        )
        sums: ParamsGrads = [(p, filled(stager, p.name + _SUFFIX, p.shape, _sum_dtype(p), 0)) for p, _ in pairs]
        for (_, total), (_, gradient) in zip(sums, pairs):
            ops.assign(total + gradient.astype(total.dtype), output=total)
        ops.assign((count + 1) % k, output=count)

        def update() -> None:
            self._update(sums)
            for _, total in sums:
                ops.assign(ops.zeros_like(total), output=total)

        _runtime.choose(count == zero, update, lambda: None)

    def _sum_of(self, parameter: Tensor) -> Tensor:
        if parameter not in self._sums:
            self._sums[parameter] = capture.unwatched(
                lambda: from_host(np.zeros(parameter.shape, _sum_dtype(parameter)))
            )
        return self._sums[parameter]

    def _accumulate(self, pairs: ParamsGrads) -> None:
        is_last, sums = self._count + 1 >= self.k_steps, self._sums
        for parameter, gradient in pairs:
            total = self._sum_of(parameter)
            mutation.assign(total, total + gradient.astype(total.dtype))
        size = len(sums)
        capture.assume(
            lambda: (self._count + 1 >= self.k_steps) == is_last and self._sums is sums and len(sums) == size,
            unless_changed=True,
        )
        if is_last:
            totals = [(parameter, total.clone()) for parameter, total in sums.items()]
            for total in sums.values():
                mutation.assign(total, ops.zeros_like(total))
            self._update(totals)
        capture.effect(lambda: setattr(self, "_count", 0 if is_last else self._count + 1))
        tape.end_step()

    def apply_gradients(self, params_grads: ParamsGrads) -> list[Any]:
        pairs = [(p, g) for p, g in params_grads if g is not None and not p.stop_gradient]
        with grad_mode(False):
            if (stager := staging.stager()) is None:
                self._accumulate(pairs)
                return []
            with stager.in_role("optimize"):
                self._append(stager, pairs)
            return stager.block.ops[-1:]  # type: ignore[no-any-return]

    def step(self) -> None:
        """Add the present gradients; update on every `k_steps`-th call."""
        self.apply_gradients(_with_gradients(self.inner_optimizer._parameters()))

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> tuple[list[Any], ParamsGrads]:
        with staging.program_of(loss, startup_program):
            params_grads = self.inner_optimizer.backward(loss, startup_program, parameter_list, no_grad_set)
            return self.apply_gradients(params_grads), params_grads

    def state_dict(self) -> dict[str, Any]:
        """The inner optimizer's state, the count, and the sums in the order of the parameters."""
        sums = {p.name + _SUFFIX: self._sums[p] for p in self.inner_optimizer._parameters() if p in self._sums}
        return self.inner_optimizer.state_dict() | sums | {_STEP: from_host(np.array([self._count], np.int32))}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Resume. Sums are matched to parameters by name, or else by position."""
        keys = [key for key in state_dict if key.endswith(_SUFFIX)]
        trainable = [each for each in self.inner_optimizer._parameters() if not each.stop_gradient]
        named = {each.name + _SUFFIX: each for each in trainable}
        if named.keys() >= set(keys):
            owners = [named[key] for key in keys]
        elif len(keys) == len(trainable):
            owners = trainable
        else:
            raise AssertionError(
                f"The merged gradients {keys} do not fit these parameters, by name or by position."
            )
        sums = {each: from_host(np.zeros(each.shape, _sum_dtype(each))) for each in owners}
        for key, total in zip(keys, sums.values()):
            storage_of(total).replace(saved_value(state_dict[key], total, key))
        own = {*keys, _STEP, "gradient_merge_k", "gradient_merge_zero"}
        self.inner_optimizer.set_state_dict({key: each for key, each in state_dict.items() if key not in own})
        self._sums, self._count = sums, int(np.asarray(state_dict.get(_STEP, 0)).item())

    load_state_dict = set_state_dict
