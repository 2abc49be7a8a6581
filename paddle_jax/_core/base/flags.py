"""Paddle's `FLAGS_*`: their kinds and defaults, their values from the environment, and who follows them."""

import json
import operator
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from . import settings

# Each flag's kind and default, written by tests/api/flag_table.py.
TABLE: dict[str, list[Any]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
DETERMINISM = ("FLAGS_cudnn_deterministic", "FLAGS_cpu_deterministic", "FLAGS_embedding_deterministic")
# Flags that change what a function records, or how a graph is compiled.
_IN_KEYS = ("FLAGS_use_stride_kernel", "FLAGS_cudnn_allow_tf32", "FLAGS_cublas_allow_tf32", *DETERMINISM)

_RANGES = {"int32": range(-(2**31), 2**31), "int64": range(-(2**63), 2**63), "uint64": range(2**64)}
_TRUTHS = {"1": True, "true": True, "0": False, "false": False}
# Flags that would change results and cannot leave their default, with the way round.
_REFUSED = {
    "FLAGS_enable_auto_parallel_align_mode": "use FLAGS_cudnn_deterministic, and scale the loss yourself",
    "FLAGS_reader_queue_speed_test_mode": "to time a step without its loader, repeat one batch in the loop",
}
# Flags that ask for files about Paddle's own engine.
_NOT_WRITTEN = frozenset({
    "FLAGS_dump_api_and_gradnode_python_stack_dir", "FLAGS_dump_api_python_stack_path",
    "FLAGS_dump_grad_node_forward_stack_path", "FLAGS_enable_dump_main_program", "FLAGS_logging_pir_py_code_dir",
    "FLAGS_print_sub_graph_dir", "FLAGS_save_static_runtime_data", "FLAGS_static_executor_perfstat_filepath",
    "FLAGS_tensor_md5_checksum_output_path",
})  # fmt: skip

_values = {name: default for name, (_, default) in TABLE.items()}
_followers: dict[str, list[Callable[[], None]]] = {}

get: Callable[[str], Any] = _values.__getitem__


def token() -> tuple[Any, ...]:
    """What the key of a cached capture or program must hold of the flags."""
    return tuple(map(get, _IN_KEYS))


def on_change(names: Iterable[str], callback: Callable[[], None]) -> None:
    """Call `callback()` after one of the flags changes, and now if one is already off its default.

    The callback refuses a value by raising, and the flag then keeps the one that it had.
    """
    names = list(names)
    for name in names:
        _followers.setdefault(name, []).append(callback)
    if any(_values[name] != TABLE[name][1] for name in names):
        callback()


def assign(name: str, value: Any) -> None:
    """Give a flag of the table a value, converted to the flag's kind."""
    kind, default = TABLE[name]
    try:
        value = _converted(kind, value)
    except (TypeError, ValueError):
        raise RuntimeError(f"{name} takes a value of type {kind}, got {value!r}") from None
    if name in _REFUSED and value != default:
        raise NotImplementedError(f"{name}={value} is not supported; {_REFUSED[name]}.")
    if name in _NOT_WRITTEN and value != default:
        warnings.warn(
            f"{name} writes nothing here; paddle.profiler and paddle_jax.explain() show what ran.", stacklevel=3
        )
    before, _values[name] = _values[name], value
    if value != before:
        try:
            for callback in _followers.get(name, ()):
                callback()
        except BaseException:
            _values[name] = before
            raise


def _converted(kind: str, value: Any) -> Any:
    if kind == "string":
        return value if isinstance(value, str) else str(value, "utf-8")
    if kind == "bool" and hasattr(value, "__bool__"):
        return bool(value)
    if kind == "double" and hasattr(value, "__float__"):
        return float(value)
    if kind in _RANGES and (whole := int(operator.index(value))) in _RANGES[kind]:
        return whole
    raise TypeError


def _parsed(kind: str, text: str) -> Any:
    if kind == "string":
        return text
    if kind == "bool":
        return _TRUTHS[text.strip().lower()]
    return float(text) if kind == "double" else _converted(kind, int(text.partition(".")[0]))


def _read_environment() -> None:
    # Windows keeps the names of variables in capitals, so look each flag up. Other `FLAGS_*` belong to libraries.
    for name, (kind, _) in TABLE.items():
        if text := os.environ.get(name):
            try:
                value = _parsed(kind, text)
            except (KeyError, TypeError, ValueError):
                warnings.warn(f"{name}={text!r} in the environment is no {kind}, and is ignored", stacklevel=1)
            else:
                assign(name, value)


def is_deterministic() -> bool:
    """Whether a flag asks for the same bits in every run."""
    return any(map(get, DETERMINISM))


_path_was_fixed = False


def _fix_the_path() -> None:
    """Sums round differently on the host and compiled, and "auto" moves between them by the clock."""
    global _path_was_fixed
    if is_deterministic():
        if settings.mode == "auto":
            settings.set_mode("compiled")
            _path_was_fixed = True
    elif _path_was_fixed:
        _path_was_fixed = False
        if settings.mode == "compiled":
            settings.set_mode("auto")


_read_environment()
on_change(DETERMINISM, _fix_the_path)
