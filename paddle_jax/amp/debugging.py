"""Finding where precision is lost: counts of ops by dtype, and checks for NaN and infinity."""

from __future__ import annotations

import collections
import contextlib
import csv
import enum
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .._core import dtypes
from .._core.base import flags
from .._core.base.callers import user_line
from .._core.base.recorder import active, current
from .._core.dispatch import interception, nan_check, staging
from .._core.dispatch.op import Op
from .._core.tensor import Tensor, tensors_in
from ._op_names import names_of

__all__ = [
    "DebugMode", "TensorCheckerConfig", "check_layer_numerics", "check_numerics", "collect_operator_stats",
    "compare_accuracy", "disable_operator_stats_collection", "disable_tensor_checker",
    "enable_operator_stats_collection", "enable_tensor_checker",
]  # fmt: skip

_COLUMNS = ("fp16", "bf16", "fp32", "other")
_LOGGED = re.compile(r"op=(.*?), tensor=(.*?), dtype=(\w+)\].* max=(\S+), min=(\S+), mean=(\S+)")


class DebugMode(enum.Enum):
    """What is reported: NaN and infinity, with an error or not; also what float16 cannot hold; or everything."""

    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2
    CHECK_ALL = 3


_figures = Op(nan_check.figures, differentiable=False)


@staging.stageable
def check_numerics(
    tensor: Tensor, op_type: str, var_name: str, debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
) -> tuple[Tensor, Tensor]:
    """The counts of NaN, infinity and zero, and the maximum, minimum and mean. The names label the report."""
    if current.top.has_values:
        level = DebugMode(debug_mode).value
        nan_check.check(tensor, op_type, var_name, level, lambda: f"It was checked at {user_line()}.")
    return _figures((tensor,), {})  # type: ignore[no-any-return]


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

    def _selects(self, op: Op, args: list[Any]) -> bool:
        known = {*names_of(op, args), op.name}
        is_wanted = not self.checked_op_list or not known.isdisjoint(self.checked_op_list)
        return is_wanted and known.isdisjoint(self.skipped_op_list or ())


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Set `FLAGS_check_nan_inf`, for the ops that the config selects. Each then runs alone, which is slow."""
    disable_tensor_checker()
    if checker_config.update_and_check_step_id():
        nan_check.options.folder, nan_check.options.selects = checker_config.output_dir, checker_config._selects
        flags.assign("FLAGS_check_nan_inf_level", checker_config.debug_mode.value)
        flags.assign("FLAGS_check_nan_inf", True)


def disable_tensor_checker() -> None:
    flags.assign("FLAGS_check_nan_inf", False)
    if nan_check.options.selects is not None:  # a config's level must not soften the flag's own check later
        flags.assign("FLAGS_check_nan_inf_level", nan_check.ABORT)
    nan_check.options.folder = nan_check.options.selects = None


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator for a Layer's `forward`, which raises once one of its ops gives NaN or infinity."""

    @functools.wraps(func)
    def checked(self: Any, *args: Any, **kwargs: Any) -> Any:
        if not args or not isinstance(args[0], Tensor):
            raise RuntimeError("check_layer_numerics needs a Tensor as the layer's first input.")
        observer = functools.partial(nan_check.checked, level=nan_check.ABORT)
        interception.observe(observer)
        try:
            return func(self, *args, **kwargs)
        finally:
            interception.forget(observer)

    return checked


_counts: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)


def _count(op: Op, args: list[Any], run: Callable[[], Any]) -> Any:
    first = next(iter(tensors_in(args)), None)
    if first is not None and current.top.has_values:  # else it runs only to find a Program's shapes
        kind = nan_check.SHORT_NAMES.get(dtypes.as_numpy(first.dtype).name)
        _counts[names_of(op, args)[0]][kind if kind in _COLUMNS else "other"] += 1
    return run()


def enable_operator_stats_collection() -> None:
    """Count forward ops by the dtype of their first input, after `auto_cast`."""
    _counts.clear()
    interception.observe(_count)


def disable_operator_stats_collection() -> None:
    """Stop counting, and print the table."""
    if _count not in active:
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

    The figures of the second run's gradients are divided by `loss_scale`.
    """
    if dump_all_tensors:
        raise AssertionError("compare_accuracy cannot dump tensors.")
    if str(output_filename).endswith(".xlsx"):
        raise NotImplementedError("compare_accuracy writes CSV, not Excel; end `output_filename` in .csv.")
    first, second = _logged(dump_path), _logged(another_dump_path)
    for (op_type, *_), figures in second.items():
        if op_type.endswith("_grad") and loss_scale != 1:
            figures[1:] = [f"{float(each) / loss_scale:e}" for each in figures[1:]]
    columns = [f"{figure}_{run}" for run in (1, 2) for figure in ("dtype", "max", "min", "mean")]
    with open(output_filename, "w", newline="") as file:
        rows = ([*key, *first.get(key, [""] * 4), *second.get(key, [""] * 4)] for key in first | second)
        csv.writer(file).writerows([["op", "tensor", "call", *columns], *rows])
