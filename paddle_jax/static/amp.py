"""Mixed precision for a Program that is already built, and loss scaling in any Program."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

from .. import _lazy
from .._core.access import dtype_of
from .._core.base import names
from .._core.dispatch import mutation, staging
from .._core.tensor import Tensor
from ..amp import AmpScaler
from ..amp._policy import HALVES, Policy, is_available
from ..amp._scaler import _next_scale, _unscaled
from ..amp.amp_lists import _update_list
from . import _catalog, _precision
from ._optimize import filled
from ._program import Operation, Program
from ._stager import Stager, required
from ._variable import Variable

__all__ = [
    "AutoMixedPrecisionLists", "AutoMixedPrecisionListsBF16", "CustomOpLists", "OptimizerWithMixedPrecision",
    "bf16_guard", "cast_model_to_fp16", "cast_parameters_to_fp16", "decorate", "decorate_bf16", "fp16_guard",
]  # fmt: skip
__path__: list[str] = []
__getattr__ = _lazy.loader(__name__)


@_catalog.register("check_finite_and_unscale")
def _unscale(gradients: list[Tensor], scale: Tensor) -> Any:
    wide = [each.astype("float32") if dtype_of(each) in HALVES.values() else each for each in gradients]
    return _unscaled(wide, scale)


@_catalog.register("update_loss_scaling")
def _update_scale(scale: Tensor, counts: Tensor, overflowed: Tensor, settings: list[Any]) -> None:
    for target, result in zip((scale, counts), _next_scale(scale, counts, [overflowed], *settings)):
        mutation.assign(target, result)


def scale_and_counts(stager: Stager, first: float) -> tuple[Variable, Variable]:
    return (
        filled(stager, names.generate("loss_scaling"), [1], "float32", first),
        filled(stager, names.generate("loss_scaling_steps"), [2], "int64", 0),
    )


def _apply_scaled(scaler: AmpScaler, optimizer: Any, params_grads: Any) -> Any:
    stager = required("Loss scaling in a Program")
    pairs = [pair for pair in params_grads if pair[1] is not None]
    with stager.in_role("optimize"):
        overflowed, *gradients = stager.call(_unscale, [[gradient for _, gradient in pairs], scaler._scale], {})
        optimizer._set_auxiliary_var("found_inf", overflowed)
        try:
            added = optimizer.apply_gradients([(pair[0], each) for pair, each in zip(pairs, gradients)])
        finally:
            optimizer._set_auxiliary_var("found_inf", None)
        if scaler.is_use_dynamic_loss_scaling():
            state = [stager.lift(scaler._scale), stager.lift(scaler._counts)]
            stager.append("update_loss_scaling", [*state, overflowed, scaler._settings()], writes=state)
    return added


def minimize_scaled(
    scaler: AmpScaler, optimizer: Any, loss: Variable, startup_program: Any = None, *args: Any, **kwargs: Any
) -> Any:
    """`GradScaler.minimize` in static mode; `loss` is scaled already."""
    with staging.program_of(loss, startup_program):
        params_grads = optimizer.backward(loss, startup_program, *args, **kwargs)
        return _apply_scaled(scaler, optimizer, params_grads), params_grads


class AutoMixedPrecisionLists:
    """Custom operator lists. An op that reads or writes one of `custom_black_varnames` runs in float32."""

    def __init__(
        self,
        custom_white_list: Iterable[str] | None = None,
        custom_black_list: Iterable[str] | None = None,
        custom_black_varnames: Iterable[str] | None = None,
        dtype: str = "float16",
    ) -> None:
        if dtype not in HALVES:
            raise ValueError(f"dtype must be 'float16' or 'bfloat16', got {dtype!r}.")
        self._custom, self.amp_dtype = (custom_white_list, custom_black_list), dtype
        self.white_list, self.black_list = _update_list(*self._custom, "O1", dtype)
        self.black_varnames = set(custom_black_varnames or ())


CustomOpLists = AutoMixedPrecisionLists


class AutoMixedPrecisionListsBF16(AutoMixedPrecisionLists):
    def __init__(
        self, custom_bf16_list: Any = None, custom_fp32_list: Any = None, custom_fp32_varnames: Any = None
    ) -> None:
        super().__init__(custom_bf16_list, custom_fp32_list, custom_fp32_varnames, "bfloat16")


@contextlib.contextmanager
def fp16_guard() -> Iterator[None]:
    """Mark the ops of a `with` block as the only ones to cast, for `decorate(use_amp_guard=True)` at "O2"."""
    stager = staging.stager()
    ops = [] if stager is None else stager.block.ops
    count = len(ops)
    yield
    for op in ops[count:]:
        vars(op)["is_guarded"] = True


bf16_guard = fp16_guard


def _is_forward_call(op: Operation) -> bool:
    return op.role == "forward" and op.type not in ("autocast", "gradients") and not op.has_effect()


def cast_model_to_fp16(
    program: Program,
    amp_lists: AutoMixedPrecisionLists | None = None,
    use_fp16_guard: bool = True,
    dest_type: Any = "float16",
    level: str = "O2",
    use_promote: bool = False,
) -> set[str]:
    """Make the forward ops run as under `auto_cast`. Variables keep the dtypes that they were declared with."""
    if level == "O0" or not is_available():
        return set()
    dtype, lists = str(dest_type).removeprefix("paddle."), amp_lists or AutoMixedPrecisionLists()
    white, black = _update_list(*lists._custom, level, dtype)
    mixed = Policy(level, dtype, frozenset(white), frozenset(black), use_promote or level != "O2")
    wide = Policy("OD", dtype)
    for op in filter(_is_forward_call, program.global_block().ops):
        is_left_out = level == "O2" and use_fp16_guard and "is_guarded" not in vars(op)
        is_black = not lists.black_varnames.isdisjoint([*op.input_arg_names, *op.output_arg_names])
        op.args = _precision.arguments(wide if is_left_out or is_black else mixed, op.function, op.args, op.kwargs)
        op.type, op.function, op.kwargs = "autocast", _precision.autocast, {}
    program._changed()
    return set()


def cast_parameters_to_fp16(
    place: Any, program: Program, scope: Any = None, to_fp16_var_names: Any = None, *args: Any, **kwargs: Any
) -> None:
    """`cast_model_to_fp16` asks for no parameter to be cast: each is its own master weight, cast where used."""
    if to_fp16_var_names:
        raise NotImplementedError("Parameters cannot be cast by name; use paddle.amp.decorate(level='O2').")


class OptimizerWithMixedPrecision:
    """What `decorate` returns: its `minimize` casts the Program's ops and scales the loss."""

    def __init__(self, optimizer: Any, casting: dict[str, Any], scaling: dict[str, Any]) -> None:
        self._optimizer, self._casting, self._scaling = optimizer, casting, scaling
        self._scaler: Any = None
        self._scaled_loss: Any = None

    def __getattr__(self, name: str) -> Any:
        if name == "_optimizer":
            raise AttributeError(name)
        return getattr(self._optimizer, name)

    def get_loss_scaling(self) -> Any:
        if self._scaler is None:
            raise AssertionError("Call minimize() before get_loss_scaling().")
        return self._scaler._scale

    def get_scaled_loss(self) -> Any:
        return self._scaled_loss

    def backward(
        self,
        loss: Variable,
        startup_program: Any = None,
        parameter_list: Any = None,
        no_grad_set: Any = None,
        callbacks: Any = None,
    ) -> Any:
        """The parameters with their scaled gradients."""
        with staging.program_of(loss, startup_program):
            cast_model_to_fp16(loss.block.program, **self._casting)
            self._scaler = self._scaler or AmpScaler(is_available(), **self._scaling)
            self._scaled_loss = loss.astype("float32") * self._scaler._scale if self._scaler.is_enable() else loss
            return self._optimizer.backward(self._scaled_loss, None, parameter_list, no_grad_set, callbacks)

    def apply_gradients(self, params_grads: Any) -> Any:
        if self._scaler is None or not self._scaler.is_enable():
            return self._optimizer.apply_gradients(params_grads)
        return _apply_scaled(self._scaler, self._optimizer, params_grads)

    def minimize(
        self, loss: Variable, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> Any:
        with staging.program_of(loss, startup_program):
            params_grads = self.backward(loss, startup_program, parameter_list, no_grad_set)
            return self.apply_gradients(params_grads), params_grads

    def amp_init(
        self,
        place: Any,
        scope: Any = None,
        test_program: Program | None = None,
        use_fp16_test: bool = False,
        rewrite_master_weight: bool = False,
    ) -> None:
        """Cast `test_program` too, at "O2" or with `use_fp16_test`."""
        if test_program is not None and (use_fp16_test or self._casting["level"] == "O2"):
            cast_model_to_fp16(test_program, **self._casting)


def decorate(
    optimizer: Any,
    amp_lists: AutoMixedPrecisionLists | None = None,
    level: str = "O1",
    dtype: str = "float16",
    master_weight: bool | None = None,
    master_grad: bool = False,
    init_loss_scaling: float = 2**16,
    incr_every_n_steps: int = 2000,
    decr_every_n_nan_or_inf: int = 1,
    incr_ratio: float = 2.0,
    decr_ratio: float = 0.5,
    use_dynamic_loss_scaling: bool | None = None,
    use_amp_guard: bool = False,
    use_promote: bool = False,
    *,
    use_pure_fp16: bool = False,
    use_fp16_guard: bool | None = None,
    use_bf16: bool = False,
) -> OptimizerWithMixedPrecision:
    """Wrap an optimizer for mixed precision. Parameters and their gradients stay in float32 at every level.

    So each is its own master weight, and `master_grad` always holds. The last three arguments are the older way
    to give `level`, `use_amp_guard` and `dtype`.
    """
    level, dtype = "O2" if use_pure_fp16 else level.upper(), "bfloat16" if use_bf16 else dtype
    if level not in ("O0", "OD", "O1", "O2") or dtype not in HALVES:
        raise ValueError(f"decorate needs a level O0, OD, O1 or O2 and a 16-bit dtype, got {level}, {dtype}.")
    if level == "O2" and master_weight is False and is_available():
        raise NotImplementedError(
            "master_weight=False is not supported: a Program's parameters stay in float32. Leave it out, or use "
            "paddle.amp.decorate for 16-bit parameters."
        )
    if level == "O2" and master_weight is not False:
        optimizer._multi_precision = True  # for parameters that were made in 16 bits
    guarded = use_amp_guard or (use_pure_fp16 if use_fp16_guard is None else use_fp16_guard)
    casting = {"amp_lists": amp_lists, "use_fp16_guard": guarded, "dest_type": dtype, "level": level}
    is_dynamic = dtype == "float16" if use_dynamic_loss_scaling is None else use_dynamic_loss_scaling
    scaling = {
        "init_loss_scaling": init_loss_scaling if dtype == "float16" else 1.0,
        "incr_ratio": incr_ratio,
        "decr_ratio": decr_ratio,
        "incr_every_n_steps": incr_every_n_steps,
        "decr_every_n_nan_or_inf": decr_every_n_nan_or_inf,
        "use_dynamic_loss_scaling": is_dynamic,
    }
    return OptimizerWithMixedPrecision(optimizer, casting | {"use_promote": use_promote}, scaling)


def decorate_bf16(
    optimizer: Any, amp_lists: Any = None, use_pure_bf16: bool = False, use_bf16_guard: bool | None = None
) -> OptimizerWithMixedPrecision:
    return decorate(
        optimizer, amp_lists, use_pure_fp16=use_pure_bf16, use_fp16_guard=use_bf16_guard, use_bf16=True
    )
