"""Finding where precision is lost: counts of ops by dtype, and checks for NaN and infinity."""

from __future__ import annotations

import collections
import contextlib
import csv
import enum
import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes, interception, staging
from .._core.op import Array, Op, op
from .._core.tensor import Tensor, tensors_in
from ._op_names import names_of

__all__ = [
    "DebugMode", "TensorCheckerConfig", "check_layer_numerics", "check_numerics", "collect_operator_stats",
    "compare_accuracy", "disable_operator_stats_collection", "disable_tensor_checker",
    "enable_operator_stats_collection", "enable_tensor_checker",
]  # fmt: skip

_SHORT_NAMES = {"float16": "fp16", "bfloat16": "bf16", "float32": "fp32", "float64": "fp64"}
_COLUMNS = ("fp16", "bf16", "fp32", "other")
_LOGGED = re.compile(r"op=(.*?), tensor=(.*?), dtype=(\w+)\].* max=(\S+), min=(\S+), mean=(\S+)")


class DebugMode(enum.Enum):
    """What is reported: NaN and infinity, with an error or not; also what float16 cannot hold; or everything."""

    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2
    CHECK_ALL = 3


@op(differentiable=False)
def _numerics(x: Array) -> tuple[Array, Array]:
    counts = jnp.stack([jnp.isnan(x).sum(), jnp.isinf(x).sum(), (x == 0).sum()])
    x = x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))
    extremes = jnp.nanmax(x, initial=-jnp.inf), jnp.nanmin(x, initial=jnp.inf)
    return counts, jnp.stack([*extremes, x.mean()]).astype(dtypes.FLOAT32)


def _check(tensor: Tensor, op_type: str, name: str, mode: DebugMode, folder: str | None) -> tuple[Tensor, Tensor]:
    counts, values = _numerics(tensor)
    (nans, infinities, zeros), (high, low, mean) = counts._value.numpy(), values._value.numpy()
    kind = _SHORT_NAMES.get(tensor._value.dtype.name)
    where = f"[device={tensor.place._label}, op={op_type}, tensor={name}, dtype={kind}]"
    is_bad, overflows = nans or infinities, max(high, -low) > np.finfo(np.float16).max
    if is_bad or mode is DebugMode.CHECK_ALL or (mode is DebugMode.CHECK_ALL_FOR_OVERFLOW and overflows):
        line = (
            f"[PRECISION]{' [ERROR]' if is_bad else ''} in {where}, numel={tensor.size}, num_nan={nans}, "
            f"num_inf={infinities}, num_zero={zeros}, max={high:e}, min={low:e}, mean={mean:e}"
        )
        if folder:
            os.makedirs(folder, exist_ok=True)
            with open(Path(folder, f"worker_{tensor.place._label}.{os.getpid()}.log"), "a") as log:
                print(line, file=log)
        else:
            print(line)
    if is_bad and mode is DebugMode.CHECK_NAN_INF_AND_ABORT:
        raise RuntimeError(
            f"(PreconditionNotMet) There are {nans} NaN and {infinities} infinite values in {where}."
        )
    return counts, values


def check_numerics(
    tensor: Tensor, op_type: str, var_name: str, debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
) -> tuple[Tensor, Tensor]:
    """The counts of NaN, infinity and zero, and the maximum, minimum and mean. The names label the report."""
    if (stager := staging.stager()) is not None:
        return stager.call(check_numerics, (tensor, op_type, var_name, debug_mode), {})  # type: ignore[no-any-return]
    return _numerics(tensor) if _is_sketch() else _check(tensor, op_type, var_name, debug_mode, None)


def _is_sketch() -> bool:
    """Whether ops run only to find the shapes for a Program."""
    return staging.current.draw_key is not None


class TensorCheckerConfig:
    """Which ops `enable_tensor_checker` checks. `debug_step` is a range of calls of that function."""

    current_step_id = 0

    def __init__(
        self,
        enable: bool,
        debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT,
        output_dir: str | None = None,
        checked_op_list: Sequence[str] | None = None,
        skipped_op_list: Sequence[str] | None = None,
        debug_step: Sequence[int] | None = None,
        stack_height_limit: int = 1,
    ) -> None:
        if not all(
            isinstance(each, list | tuple | None) for each in (checked_op_list, skipped_op_list, debug_step)
        ):
            raise ValueError("checked_op_list, skipped_op_list and debug_step must be lists or tuples.")
        if debug_step is not None and not (len(debug_step) == 2 and debug_step[0] < debug_step[1]):
            raise AssertionError(f"debug_step must be [start, end] with start < end, got {debug_step}.")
        self.enable, self.debug_mode, self.output_dir = enable, DebugMode(debug_mode), output_dir
        self.checked_op_list, self.skipped_op_list = checked_op_list, skipped_op_list
        self.debug_step, self.stack_height_limit = debug_step, stack_height_limit

    def update_and_check_step_id(self) -> bool:
        """Count a step, and say whether to check it."""
        step, self.current_step_id = self.current_step_id, self.current_step_id + 1
        return self.enable and (self.debug_step is None or step in range(*self.debug_step))

    def _observe(self, op: Op, args: list[Any], run: Callable[[], Any]) -> Any:
        result, names = run(), names_of(op, args)
        known = {*names, op.name}
        is_wanted = not self.checked_op_list or not known.isdisjoint(self.checked_op_list)
        if is_wanted and known.isdisjoint(["numerics", *(self.skipped_op_list or ())]) and not _is_sketch():
            for index, each in enumerate(tensors_in(result)):
                if each._value.dtype in dtypes.FLOATS:
                    _check(each, names[0], f"out_{index}", self.debug_mode, self.output_dir)
        return result


_checkers: list[interception.Observer] = []


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Check the results of each op from now on. Every op then runs alone, so this is slow."""
    disable_tensor_checker()
    if checker_config.update_and_check_step_id():
        _checkers.append(checker_config._observe)
        interception.observe(_checkers[0])


def disable_tensor_checker() -> None:
    while _checkers:
        interception.forget(_checkers.pop())


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator for a Layer's `forward`, which raises once one of its ops gives NaN or infinity."""

    @functools.wraps(func)
    def checked(self: Any, *args: Any, **kwargs: Any) -> Any:
        if not args or not isinstance(args[0], Tensor):
            raise RuntimeError("check_layer_numerics needs a Tensor as the layer's first input.")
        observer = TensorCheckerConfig(True)._observe
        interception.observe(observer)
        try:
            return func(self, *args, **kwargs)
        finally:
            interception.forget(observer)

    return checked


_counts: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)


def _count(op: Op, args: list[Any], run: Callable[[], Any]) -> Any:
    first = next(iter(tensors_in(args)), None)
    if first is not None and not _is_sketch():
        kind = _SHORT_NAMES.get(dtypes.as_numpy(first.dtype).name)
        _counts[names_of(op, args)[0]][kind if kind in _COLUMNS else "other"] += 1
    return run()


def enable_operator_stats_collection() -> None:
    """Count forward ops by the dtype of their first input, after `auto_cast`."""
    _counts.clear()
    interception.observe(_count)


def disable_operator_stats_collection() -> None:
    """Stop counting, and print the table."""
    if _count not in interception.interceptors:
        return
    interception.forget(_count)
    print(f"{'op':<40}" + "".join(f"{each:>10}" for each in _COLUMNS))
    for name, counts in sorted(_counts.items()):
        print(f"{name:<40}" + "".join(f"{counts[each]:>10}" for each in _COLUMNS))
    print(f"op count: {len(_counts)}")


@contextlib.contextmanager
def collect_operator_stats() -> Iterator[None]:
    """Print the counts of the ops of a `with` block."""
    enable_operator_stats_collection()
    try:
        yield
    finally:
        disable_operator_stats_collection()


def _logged(folder: str) -> dict[tuple[str, str, int], list[str]]:
    """Dtype, maximum, minimum and mean, by op, tensor and occurrence."""
    paths = sorted(Path(folder).glob("worker_*.log"))
    if not paths:
        raise FileNotFoundError(f"{folder} has no log of a tensor checker; set `output_dir` in its config.")
    seen, found = collections.Counter[tuple[str, str]](), {}
    for op_type, name, *figures in (each for path in paths for each in _LOGGED.findall(path.read_text())):
        found[op_type, name, seen[op_type, name]] = figures
        seen[op_type, name] += 1
    return found


def compare_accuracy(
    dump_path: str,
    another_dump_path: str,
    output_filename: str,
    loss_scale: float = 1,
    dump_all_tensors: bool = False,
) -> None:
    """Write a CSV table that sets the logs of two tensor checkers side by side.

    The logs hold forward results, which `loss_scale` does not reach.
    """
    if dump_all_tensors:
        raise AssertionError("compare_accuracy cannot dump tensors.")
    if str(output_filename).endswith(".xlsx"):
        raise NotImplementedError("compare_accuracy writes CSV, not Excel; end `output_filename` in .csv.")
    first, second = _logged(dump_path), _logged(another_dump_path)
    columns = [f"{figure}_{run}" for run in (1, 2) for figure in ("dtype", "max", "min", "mean")]
    with open(output_filename, "w", newline="") as file:
        rows = ([*key, *first.get(key, [""] * 4), *second.get(key, [""] * 4)] for key in first | second)
        csv.writer(file).writerows([["op", "tensor", "call", *columns], *rows])
