"""Loss scaling. The scale, its counts and the decision to skip a step all stay on the device."""

from __future__ import annotations

import collections
import enum
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.autograd.backward import gradient_of
from .._core.autograd.sparse import stored
from .._core.dispatch import mutation, staging
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, Scalar, op
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from .._core.tracing import capture
from ..optimizer import Optimizer
from ._casting import amp_global_state, warn_of_cpu
from ._policy import is_available

_SETTINGS = ("incr_ratio", "decr_ratio", "incr_every_n_steps", "decr_every_n_nan_or_inf")


class OptimizerState(enum.Enum):
    INIT = 0
    UNSCALED = 1
    STEPPED = 2


def _first_state() -> dict[str, Any]:
    return {"state": OptimizerState.INIT}


@op
def _scaled(x: Array, scale: Array) -> Array:
    return x.astype(jnp.promote_types(x.dtype, scale.dtype)) * scale


@op(differentiable=False)
def _unscaled(gradients: Sequence[Array], scale: Array) -> Sequence[Array]:
    """Whether any gradient is not finite, then each divided by the scale."""
    inverse = 1 / scale.reshape(())
    finite = jnp.array([jnp.isfinite(each).all() for each in gradients], bool).all()
    return [~finite.reshape(1), *((each * inverse).astype(each.dtype) for each in gradients)]


@op(differentiable=False)
def _next_scale(
    scale: Array,
    counts: Array,
    overflows: Sequence[Array],
    growth: Scalar,
    decay: Scalar,
    good_limit: Scalar,
    bad_limit: Scalar,
) -> tuple[Array, Array]:
    """`counts` is the good and the bad steps in a row. A scale never grows to infinity."""
    overflowed = jnp.array([each.any() for each in overflows], bool).any()
    good, bad = jnp.where(overflowed, 0, counts[0] + 1), jnp.where(overflowed, counts[1] + 1, 0)
    grows, shrinks = ~overflowed & (good >= good_limit), overflowed & (bad >= bad_limit)
    changed = (scale * jnp.where(grows, growth, jnp.where(shrinks, decay, 1))).astype(scale.dtype)
    counts = jnp.stack([jnp.where(grows, 0, good), jnp.where(shrinks, 0, bad)])
    return jnp.where(jnp.isfinite(changed), changed, scale), counts


def _gradients(optimizer: Any) -> list[Tensor]:
    groups = getattr(optimizer, "_param_groups", None) or optimizer._parameter_list
    parameters = [p for each in groups for p in (each["params"] if isinstance(each, dict) else [each])]
    gradients = (
        gradient_of(each) if (main := getattr(each, "main_grad", None)) is None else main
        for each in dict.fromkeys(parameters)
    )
    return [stored(each) for each in gradients if each is not None]


def _skips_by_itself(optimizer: Any) -> bool:
    """A wrapper passes `found_inf` on. A subclass's own `step` may not look at it."""
    if isinstance(optimizer, Optimizer):
        return all(
            getattr(type(optimizer), name) is getattr(Optimizer, name) for name in ("step", "_apply_optimize")
        )
    return hasattr(optimizer, "_set_auxiliary_var")


class AmpScaler:
    """`GradScaler` without `step` and `update`: use `minimize`."""

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**15,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 1000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        if enable and not is_available():
            warn_of_cpu(type(self).__name__)
            enable = False
        self._enable, self._use_dynamic_loss_scaling = enable, enable and use_dynamic_loss_scaling
        self._init_loss_scaling = init_loss_scaling if enable else 1.0
        self._incr_ratio, self._decr_ratio = incr_ratio, decr_ratio
        self._incr_every_n_steps, self._decr_every_n_nan_or_inf = incr_every_n_steps, decr_every_n_nan_or_inf
        self._scale: Any = None
        self._optimizer_states: dict[int, dict[str, Any]] = collections.defaultdict(_first_state)
        if not enable:
            return
        self.set_incr_ratio(incr_ratio)
        self.set_decr_ratio(decr_ratio)
        if (stager := staging.stager()) is not None:
            self._scale, self._counts = stager.loss_scaling(init_loss_scaling)
        else:
            self._scale = from_host(np.array([init_loss_scaling], dtypes.FLOAT32))
            self._counts = from_host(np.zeros(2, dtypes.INT64))
            # Whether the gradients that were unscaled last, and those of the last step, overflowed.
            self._found_inf, self._cache_found_inf = from_host(np.zeros(1, bool)), from_host(np.zeros(1, bool))

    @property
    def _incr_count(self) -> int:
        return int(self._counts.numpy()[0])

    @property
    def _decr_count(self) -> int:
        return int(self._counts.numpy()[1])

    def scale(self, var: Tensor) -> Tensor:
        """`var` times the scale, in float32 or wider. Dynamic scaling turns itself off for bfloat16."""
        if not isinstance(var, Tensor):
            raise TypeError(f"GradScaler.scale takes a Tensor, got {type(var).__name__}.")
        if self._use_dynamic_loss_scaling and amp_global_state().amp_dtype == "bfloat16":
            warnings.warn("bfloat16 needs no loss scaling, so the GradScaler is now disabled.", stacklevel=2)
            self._enable, self._use_dynamic_loss_scaling, self._init_loss_scaling = False, False, 1.0
        if not self._enable:
            return var
        if staging.stager() is not None:
            return var.astype("float32") * self._scale
        return _scaled(var, self._scale)

    def _unscale(self, optimizer: Any) -> None:
        if not self._enable:
            return
        known = self._optimizer_states[id(optimizer)]
        if known["state"] is not OptimizerState.INIT:
            earlier = "unscale_()" if known["state"] is OptimizerState.UNSCALED else "step()"
            raise RuntimeError(f"{earlier} has already been called on this optimizer since the last update().")
        gradients = _gradients(optimizer)
        found, *unscaled = _unscaled(gradients, self._scale)
        for gradient, result in zip(gradients, unscaled):
            mutation.assign(gradient, result)
        mutation.overwrite(self._found_inf, found)
        known.update(state=OptimizerState.UNSCALED, found_inf=found)

    def _unless_overflowed(self, optimizer: Any, update: Any) -> Any:
        known = self._optimizer_states[id(optimizer)]
        if known["state"] is OptimizerState.STEPPED:
            raise RuntimeError("step() has already been called on this optimizer since the last update().")
        if known["state"] is OptimizerState.INIT:
            self._unscale(optimizer)
        # Distributed wrappers replace `_unscale`, and leave the verdict of all ranks in `_found_inf`.
        if len(self._optimizer_states) == 1 or "found_inf" not in known:
            known["found_inf"] = as_tensor(self._found_inf).astype("bool").reshape([1]).clone()
        found, known["state"] = known["found_inf"], OptimizerState.STEPPED
        mutation.assign(self._cache_found_inf, found)
        if not _skips_by_itself(optimizer):
            return None if found else update()
        optimizer._set_auxiliary_var("found_inf", found)
        try:
            return update()
        finally:
            optimizer._set_auxiliary_var("found_inf", None)

    def minimize(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        """Unscale, call `optimizer.minimize` unless a gradient overflowed, and update the scale."""
        if not self._enable:
            return optimizer.minimize(*args, **kwargs)
        if (stager := staging.stager()) is not None:
            return stager.minimize_scaled(self, optimizer, *args, **kwargs)
        result = self._unless_overflowed(optimizer, lambda: optimizer.minimize(*args, **kwargs))
        self._update()
        return result or (None, None)

    def _settings(self) -> list[Any]:
        return [getattr(self, f"_{name}") for name in _SETTINGS]

    def _update(self) -> None:
        overflows = [known["found_inf"] for known in self._optimizer_states.values() if "found_inf" in known]
        self._optimizer_states.clear()
        if not self._use_dynamic_loss_scaling:
            return
        # The step is not over yet: the new scale belongs in its program.
        recording = state.tape.recording
        ended, recording.step_ended = recording.step_ended, False
        settings = self._settings()
        capture.assume(lambda: self._settings() == settings)
        results = _next_scale(self._scale, self._counts, overflows or [self._cache_found_inf], *settings)
        for target, result in zip((self._scale, self._counts), results):
            mutation.assign(target, result)
        if state.tape.recording is recording:
            recording.step_ended = ended

    def is_enable(self) -> bool:
        return self._enable

    def is_use_dynamic_loss_scaling(self) -> bool:
        return self._use_dynamic_loss_scaling

    def get_init_loss_scaling(self) -> float:
        return self._init_loss_scaling

    def set_init_loss_scaling(self, new_init_loss_scaling: float) -> None:
        """Also sets the current scale."""
        self._init_loss_scaling = new_init_loss_scaling
        if self._scale is not None:
            mutation.assign(self._scale, from_host(np.array([new_init_loss_scaling], dtypes.FLOAT32)))

    def get_incr_ratio(self) -> float:
        return self._incr_ratio

    def set_incr_ratio(self, new_incr_ratio: float) -> None:
        if not new_incr_ratio > 1:
            raise AssertionError(f"incr_ratio must be above 1, got {new_incr_ratio}.")
        self._incr_ratio = new_incr_ratio

    def get_decr_ratio(self) -> float:
        return self._decr_ratio

    def set_decr_ratio(self, new_decr_ratio: float) -> None:
        if not new_decr_ratio < 1:
            raise AssertionError(f"decr_ratio must be below 1, got {new_decr_ratio}.")
        self._decr_ratio = new_decr_ratio

    def get_incr_every_n_steps(self) -> int:
        return self._incr_every_n_steps

    def set_incr_every_n_steps(self, new_incr_every_n_steps: int) -> None:
        self._incr_every_n_steps = new_incr_every_n_steps

    def get_decr_every_n_nan_or_inf(self) -> int:
        return self._decr_every_n_nan_or_inf

    def set_decr_every_n_nan_or_inf(self, new_decr_every_n_nan_or_inf: int) -> None:
        self._decr_every_n_nan_or_inf = new_decr_every_n_nan_or_inf

    def state_dict(self) -> dict[str, Any]:
        """The scale, its counts and the settings; empty if the scaler is disabled."""
        if not self._enable:
            return {}
        return {
            "scale": self._scale.numpy(),
            **dict(zip(_SETTINGS, self._settings())),
            "incr_count": self._incr_count,
            "decr_count": self._decr_count,
            "use_dynamic_loss_scaling": self._use_dynamic_loss_scaling,
        }

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        if not self._enable:
            return
        if not state_dict:
            raise RuntimeError("The state is empty, as that of a disabled GradScaler is.")
        settings = {f"_{name}": state_dict[name] for name in (*_SETTINGS, "use_dynamic_loss_scaling")}
        counts = np.array([state_dict["incr_count"], state_dict["decr_count"]], dtypes.INT64)
        self.set_init_loss_scaling(np.asarray(state_dict["scale"]).item())
        mutation.assign(self._counts, from_host(counts))
        vars(self).update(settings)


class GradScaler(AmpScaler):
    """Multiplies the loss, so that small float16 gradients do not vanish, and skips the steps that overflow.

    The scale is multiplied by `incr_ratio` after `incr_every_n_steps` good steps in a row, and by `decr_ratio`
    after `decr_every_n_nan_or_inf` skipped ones.

    Args:
        enable: With False, `scale` does nothing and `step` is the optimizer's.
        init_loss_scaling: The first scale.
        use_dynamic_loss_scaling: False keeps it fixed.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> sgd = paddle.optimizer.SGD(0.25, parameters=[w])
        >>> scaler = paddle.amp.GradScaler(enable=paddle.is_compiled_with_cuda())
        >>> scaler.scale(w.sum()).backward()
        >>> scaler.step(sgd)
        >>> scaler.update()
        >>> w.tolist()
        [0.75]
    """

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**16,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 2000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        limits = (incr_every_n_steps, decr_every_n_nan_or_inf)
        super().__init__(enable, init_loss_scaling, incr_ratio, decr_ratio, *limits, use_dynamic_loss_scaling)

    def unscale_(self, optimizer: Any) -> None:
        """Divide the gradients by the scale ahead of `step`, to clip or inspect them."""
        self._unscale(optimizer)

    def step(self, optimizer: Any) -> Any:
        """Unscale, and call `optimizer.step`, which changes nothing if a gradient overflowed."""
        if not self._enable:
            return optimizer.step()
        self._unless_overflowed(optimizer, optimizer.step)
        if not self._use_dynamic_loss_scaling:
            del self._optimizer_states[id(optimizer)]
        return None

    def update(self) -> None:
        """Adjust the scale, once every optimizer has stepped."""
        if self._enable:
            self._update()
