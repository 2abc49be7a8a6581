"""The smaller parts of `paddle.static`: places, global variables, metrics and moving averages."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

from .. import metric, ops
from .._core import dtypes
from .._core.access import value_of
from .._core.base import names
from .._core.dispatch import staging
from .._core.dtypes import DTypeLike
from .._core.place import CPUPlace, CUDAPlace
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, wrap
from ..device import cuda
from ..nn import ParamAttr
from ..nn.utils._reparametrize import _initial_lengths, _rescaled
from ._optimize import filled
from ._scope import global_scope
from ._stager import default_main_program, required
from ._variable import Variable


def cpu_places(device_count: int | None = None) -> list[CPUPlace]:
    """That many CPU places; by default `CPU_NUM` of the environment, or one."""
    return [CPUPlace() for _ in range(int(os.environ.get("CPU_NUM", 1)) if device_count is None else device_count)]


def cuda_places(device_ids: Sequence[int] | int | None = None) -> list[CUDAPlace]:
    """The places of these GPUs; by default of all."""
    if not cuda.device_count():
        raise AssertionError("There is no GPU; use static.cpu_places().")
    chosen = range(cuda.device_count()) if device_ids is None else device_ids
    return [CUDAPlace(each) for each in ([chosen] if isinstance(chosen, int) else chosen)]


@contextlib.contextmanager
def name_scope(prefix: str | None = None) -> Iterator[None]:
    """In Paddle it labels ops for its graph viewer, and changes no variable's name. Here it does nothing."""
    yield


@contextlib.contextmanager
def device_guard(device: str | None = None) -> Iterator[None]:
    """A hint where the ops inside should run. A Program runs on one device, so it changes nothing."""
    if device and device.partition(":")[0] not in ("cpu", "gpu", "xpu"):
        raise ValueError(f"device_guard takes 'cpu', 'gpu', 'xpu' or None, got {device!r}.")
    yield


def create_global_var(
    shape: Sequence[int],
    value: float,
    dtype: DTypeLike,
    persistable: bool = False,
    force_cpu: bool = False,
    name: str | None = None,
) -> Variable:
    """A variable that the startup program fills with `value`. It keeps its value between runs in any case."""
    return filled(required("static.create_global_var"), name or names.generate("global_var"), shape, dtype, value)


class WeightNormParamAttr(ParamAttr):
    """Makes a weight of a direction and a length `<name>_g`, for each slice along `dim` or for the whole."""

    def __init__(
        self, dim: int | None = None, name: str | None = None, initializer: Any = None, learning_rate: float = 1.0,
        regularizer: Any = None, trainable: bool = True, do_model_average: bool = False, need_clip: bool = True,
    ) -> None:  # fmt: skip
        super().__init__(name, initializer, learning_rate, regularizer, trainable, do_model_average, need_clip)
        self.dim = dim

    def _used_form(self, parameter: Tensor) -> Tensor:
        stager = required("static.WeightNormParamAttr")
        dim = -1 if self.dim is None else self.dim % parameter.ndim
        shape = [] if self.dim is None else [parameter.shape[dim]]
        options = {
            key: getattr(parameter, key) for key in ("trainable", "optimize_attr", "regularizer", "need_clip")
        }
        lengths = stager.parameter(shape, parameter.dtype, f"{parameter.name}_g", **options)
        stager.start(lengths, _initial_lengths, parameter, dim)
        return _rescaled(parameter, lengths, dim)  # type: ignore[no-any-return]


def setitem(x: Tensor, index: Any, value: Any) -> Tensor:
    """A copy of `x` with `value` at `index`."""
    result = x.clone()
    result[index] = value
    return result  # type: ignore[no-any-return]


def is_persistable(var: Tensor) -> bool:
    """Whether a variable keeps its value between runs."""
    return bool(var.persistable)


def accuracy(input: Tensor, label: Tensor, k: int = 1, correct: Any = None, total: Any = None) -> Tensor:
    """The share of samples whose label is among the `k` highest scores."""
    return metric.accuracy(input, label, k, correct, total)


def _running(kind: str, addition: Any) -> Variable:
    """A persistable to which each run adds."""
    total = filled(required(f"static.{kind}"), names.generate(kind), addition.shape, addition.dtype, 0)
    return ops.assign(total + addition, output=total)  # type: ignore[return-value]


def _area(positives: Any, negatives: Any) -> Any:
    positives, negatives = positives.astype("float64"), negatives.astype("float64")
    pairs = positives.sum() * negatives.sum()
    return (positives * (negatives.cumsum() - negatives / 2)).sum() / pairs.clip(min=1)


def auc(
    input: Any,
    label: Any,
    curve: str = "ROC",
    num_thresholds: int = 4095,
    topk: int = 1,
    slide_steps: int = 1,
    ins_tag_weight: Any = None,
) -> tuple[Any, Any, list[Variable]]:
    """The area under the ROC curve over all runs and over the last `slide_steps`, and the counts behind both."""
    if curve != "ROC" or ins_tag_weight is not None:
        raise NotImplementedError("static.auc supports curve='ROC' without ins_tag_weight.")
    stager, bins = required("static.auc"), num_thresholds + 1
    with grad_mode(False):
        bucket, is_positive = (input[:, -1] * num_thresholds).astype("int64"), label.reshape([-1]) != 0
        zeros = ops.zeros([bins], "int64")
        counts = [zeros.index_add(bucket, 0, each.astype("int64")) for each in (is_positive, ~is_positive)]
        totals = [_running("auc", each) for each in counts]
        if not slide_steps:
            return _area(*totals), _area(*totals), totals * 2
        windows = [filled(stager, names.generate("auc"), [slide_steps, bins], "int64", 0) for _ in counts]
        for window, each in zip(windows, counts):
            ops.assign(ops.concat([window[1:], each.unsqueeze(0)]), output=window)
        return _area(*totals), _area(*(each.sum(0) for each in windows)), windows + totals


def ctr_metric_bundle(input: Any, label: Any, ins_tag_weight: Any = None) -> tuple[Variable, ...]:
    """Running sums of the squared and absolute errors, the scores, their sigmoids, the labels and the samples."""
    if ins_tag_weight is not None:
        raise NotImplementedError("static.ctr_metric_bundle does not support ins_tag_weight.")
    with grad_mode(False):
        label = label.astype(input.dtype)
        parts = (
            (input - label).square(),
            (input - label).abs(),
            input,
            input.sigmoid(),
            label,
            ops.ones_like(label),
        )
        return tuple(_running("ctr_metric_bundle", each.sum().reshape([1])) for each in parts)


class ExponentialMovingAverage:
    """Keeps `average = decay * average + (1 - decay) * parameter`, corrected for its start at zero.

    With `thres_steps`, the decay is at most `(1 + thres_steps) / (10 + thres_steps)`.
    """

    def __init__(self, decay: float = 0.999, thres_steps: Any = None, name: str | None = None) -> None:
        stager, self._decay, self._thres_steps = required("static.ExponentialMovingAverage"), decay, thres_steps
        self._averages = [
            (each, filled(stager, names.generate(f"{name or ''}{each.name}_ema"), each.shape, each.dtype, 0))
            for each in default_main_program().all_parameters()
            if getattr(each, "do_model_average", None) is not False
        ]
        # The weight that the start at zero still has.
        self._rest = filled(stager, names.generate("ema_decay_pow"), [], dtypes.FLOAT64, 1)
        self._kept: dict[str, Tensor] = {}

    def update(self) -> None:
        """Add the ops that move the averages. Call it after `minimize`."""
        with required("update").in_role("optimize"), grad_mode(False):
            decay = ops.full([], self._decay, "float64")
            if self._thres_steps is not None:
                steps = ops.to_tensor(self._thres_steps, "float64").reshape([])
                decay = ops.minimum(decay, (1 + steps) / (10 + steps))
            ops.assign(self._rest * decay, output=self._rest)
            for parameter, average in self._averages:
                ops.assign((decay * average + (1 - decay) * parameter).astype(average.dtype), output=average)

    @contextlib.contextmanager
    def apply(self, executor: Any, need_restore: bool = True) -> Iterator[None]:
        """Put the averages in place of the parameters inside a `with` block."""
        with staging.suspended():
            weight = 1 - float(self._rest.get_value())
            self._kept = {each.name: wrap(value_of(each.get_value())) for each, _ in self._averages}
            for parameter, average in self._averages if weight else ():
                global_scope()[parameter.name] = average.get_value() / weight
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: Any) -> None:
        """Give the parameters back the values that they had before `apply`."""
        for name, tensor in self._kept.items():
            global_scope()[name] = tensor
