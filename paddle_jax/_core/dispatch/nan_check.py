"""`FLAGS_check_nan_inf`: reads each op's results, forward and backward, and reports NaN and infinity."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import dtypes
from ..base import flags
from ..base.callers import user_line
from ..base.recorder import current
from ..ir.value import quietly
from ..tensor import GradNode, Tensor, clock, tensors_in
from . import interception
from .op import Array, Op, namespace

# The values of `FLAGS_check_nan_inf_level`. Each reports what those before it do, and only the first raises.
ABORT, REPORT, REPORT_OVERFLOW, REPORT_ALL = range(4)
SHORT_NAMES = {"float16": "fp16", "bfloat16": "bf16", "float32": "fp32", "float64": "fp64"}


class _Options:
    """What a `TensorCheckerConfig` adds to the flags."""

    folder: str | None = None
    selects: Callable[[Op, list[Any]], bool] | None = None


options = _Options()


def figures(x: Array) -> tuple[Array, Array]:
    """The counts of NaN, infinity and zero; and the maximum, minimum and mean."""
    xp = namespace(x)
    x = xp.abs(x) if x.dtype in dtypes.COMPLEXES else x if x.dtype == dtypes.FLOAT64 else x.astype(dtypes.FLOAT32)
    is_nan = xp.isnan(x)
    counts = xp.stack([is_nan.sum(), xp.isinf(x).sum(), (x == 0).sum()])
    extremes = x.max(initial=-np.inf, where=~is_nan), x.min(initial=np.inf, where=~is_nan)
    return counts, xp.stack([*extremes, x.sum() / x.size]).astype(dtypes.FLOAT32)


def check(tensor: Tensor, op_type: str, name: str, level: int, context: Callable[[], str]) -> None:
    """Report on one tensor as `level` says. `context()` ends the error's message."""
    array = tensor._value.numpy()
    (nans, infinities, zeros), (high, low, mean) = quietly(figures, array)
    kind = SHORT_NAMES.get(array.dtype.name, array.dtype.name)
    where = f"[device={tensor.place._label}, op={op_type}, tensor={name}, dtype={kind}]"
    is_bad, overflows = nans or infinities, max(high, -low) > np.finfo(np.float16).max
    if is_bad or level >= REPORT_ALL or (level == REPORT_OVERFLOW and overflows):
        _log(
            f"[PRECISION]{' [ERROR]' if is_bad else ''} in {where}, numel={array.size}, num_nan={nans}, "
            f"num_inf={infinities}, num_zero={zeros}, max={high:e}, min={low:e}, mean={mean:e}",
            tensor.place._label,
        )
    if is_bad and level == ABORT:
        raise RuntimeError(
            f"(PreconditionNotMet) There are NAN or INF (num_nan={nans}, num_inf={infinities}, num_zero={zeros}) "
            f"in {where}.\n  {context()}"
        )


def _log(line: str, device: str) -> None:
    if not options.folder:
        print(line)
        return
    os.makedirs(options.folder, exist_ok=True)
    with open(Path(options.folder, f"worker_{device.replace(':', '.')}.{os.getpid()}.log"), "a") as log:
        print(line, file=log)


def _check_all(results: Sequence[Tensor | None], op_type: str, level: int, context: Callable[[], str]) -> None:
    for index, each in enumerate(results):
        if each is not None and not each.is_sparse() and each._value.dtype in dtypes.INEXACT:
            check(each, op_type, f"out_{index}", level, context)


def checked(op: Op, args: list[Any], run: Callable[[], Any], level: int) -> Any:
    """`run()`, which applies `op`, with its results checked."""
    if op.function is figures or not current.top.has_values:
        return run()
    started, is_selected = next(clock), options.selects is None or options.selects(op, args)
    result, where = run(), user_line()
    results = list(tensors_in(result))
    for each in results:
        if each._edge is not None and each._edge[0].time > started:
            vars(each._edge[0]).update(called_at=where, is_selected=is_selected)

    def context() -> str:
        parameters = [each.name for each in tensors_in(args) if each.persistable and not each._stop]
        return f"The op was called at {where}" + (f", with {', '.join(parameters)}." if parameters else ".")

    if is_selected:
        _check_all(results, op.name, level, context)
    return result


def _observe(op: Op, args: list[Any], run: Callable[[], Any]) -> Any:
    return checked(op, args, run, flags.get("FLAGS_check_nan_inf_level"))


def check_gradients(node: GradNode, gradients: Sequence[Tensor | None]) -> None:
    """Check what a step of the backward pass gave."""

    def context() -> str:
        forward = f"The forward op was called at {node.called_at}. " if hasattr(node, "called_at") else ""
        return f"{forward}The backward pass began at {user_line()}."

    if getattr(node, "is_selected", True) and current.top.has_values:
        _check_all(gradients, f"{node.name()}_grad", flags.get("FLAGS_check_nan_inf_level"), context)


def is_on() -> bool:
    return flags.get("FLAGS_check_nan_inf")  # type: ignore[no-any-return]


flags.on_change(
    ["FLAGS_check_nan_inf"], lambda: (interception.observe if is_on() else interception.forget)(_observe)
)
