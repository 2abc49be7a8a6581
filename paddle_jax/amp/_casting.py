"""`auto_cast`, and the questions that code asks about it."""

from __future__ import annotations

import contextlib
import enum
import threading
import warnings
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from .._core import dtypes, place
from .._core.base import settings
from .._core.dispatch import interception
from ._policy import HALVES, Policy, is_available
from .amp_lists import _update_list

_DEVICE_TYPES = frozenset({"cpu", "gpu", "tpu", "xpu", "npu", "mlu", "ipu", "mps"})


class AmpLevel(enum.Enum):
    O0 = 0
    O1 = 1
    O2 = 2
    O3 = 3
    OD = 4


AMP_LEVEL = AmpLevel


class _Current(threading.local):
    policy = Policy()
    arguments: dict[str, Any] | None = None


_current = _Current()
# `amp_dtype` is that of the latest `auto_cast`, from which a GradScaler learns whether it is needed.
_global_state = SimpleNamespace(amp_dtype="float32", use_master_grad=False)


def _install(policy: Policy) -> None:
    _current.policy = policy
    interception.set_policy(policy if policy.is_active else None)


def _setting(field: str, read: Any, write: Any) -> Any:
    return property(
        lambda self: read(getattr(_current.policy, field)),
        lambda self, value: _install(_current.policy._replace(**{field: write(value)})),
    )


class AmpAttrs:
    """This thread's settings, as Paddle's tracer shows them. Recomputation saves and restores them."""

    _amp_level = _setting("level", AmpLevel.__getitem__, lambda level: level.name)
    _amp_dtype = _setting("dtype", str, str)
    _use_promote = _setting("use_promote", bool, bool)

    def _get_amp_op_list(self) -> tuple[set[str], set[str]]:
        return set(_current.policy.white), set(_current.policy.black)

    def _set_amp_op_list(self, white: Iterable[str], black: Iterable[str]) -> None:
        _install(_current.policy._replace(white=frozenset(white), black=frozenset(black)))


def amp_state() -> dict[str, Any] | None:
    """The arguments of the innermost `auto_cast`, or None outside all."""
    return _current.arguments


def amp_global_state() -> SimpleNamespace:
    return _global_state


def _in_amp_guard() -> bool:
    return _current.policy.level == "O1"


def _in_pure_fp16_guard() -> bool:
    return _current.policy.level == "O2"


def warn_of_cpu(what: str) -> None:
    warnings.warn(
        f"{what} has no effect on the CPU, as in Paddle. Set PADDLE_JAX_CPU_AMP=1 to turn it on.", stacklevel=4
    )


@contextlib.contextmanager
def auto_cast(
    enable: bool = True,
    custom_white_list: Iterable[str] | None = None,
    custom_black_list: Iterable[str] | None = None,
    level: str = "O1",
    dtype: Any = "float16",
    use_promote: bool = True,
) -> Iterator[None]:
    """Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.

    Any other op runs in float32 if one of its inputs is float32, and else in `dtype`. At "OD" it always runs in
    float32; at "O2" without `use_promote`, always in `dtype`. "O2" has a much shorter black list than "O1".

    As in Paddle, on a CPU it warns and changes nothing, unless `PADDLE_JAX_CPU_AMP=1`.

    Args:
        enable: False turns casting off, also inside another block.
        custom_white_list, custom_black_list: Names of ops to add to each list, such as "matmul_v2".
        level: "O0" (off), "OD", "O1" or "O2".
        dtype: "float16" or "bfloat16".

    Example:
        >>> with paddle.amp.auto_cast(enable=paddle.is_compiled_with_cuda()):
        ...     paddle.matmul(paddle.ones([1, 2]), paddle.ones([2, 1])).tolist()
        [[2.0]]
    """
    arguments = dict(locals())
    level = level.upper()
    if level not in ("O0", "OD", "O1", "O2"):
        raise ValueError(f"auto_cast: level must be 'O0', 'OD', 'O1' or 'O2', got {level!r}.")
    dtype = dtype.lower() if isinstance(dtype, str) else dtypes.as_numpy(dtype).name
    if enable and dtype not in HALVES:
        raise ValueError(f"auto_cast: dtype must be 'float16' or 'bfloat16', got {dtype!r}.")
    white, black = _update_list(custom_white_list, custom_black_list, level if dtype in HALVES else "O0", dtype)
    if enable and not is_available():
        warn_of_cpu("auto_cast")
        enable = False
    if enable:
        _global_state.amp_dtype = dtype
    else:
        level, dtype = "O0", "float32"
    before = _current.policy, _current.arguments
    _current.arguments = arguments
    try:
        with interception.using_policy(None):
            _install(Policy(level, dtype, frozenset(white), frozenset(black), bool(use_promote) or level != "O2"))
            yield
    finally:
        _current.policy, _current.arguments = before


amp_guard = auto_cast


def _is_computing_on(device_type: Any) -> bool:
    """With mixed precision turned on for it, the CPU also stands in for a GPU."""
    if device_type is None:
        return True
    kind = device_type._kind if isinstance(device_type, place.Place) else str(device_type).partition(":")[0]
    kind, own = "gpu" if kind == "cuda" else kind, place.platform()
    if kind != own and kind not in _DEVICE_TYPES:
        raise ValueError(f"{device_type!r} is not a type of device; use 'cuda', 'cpu' or None.")
    return kind == own or (kind == "gpu" and own == "cpu")


def autocast(
    device_type: str | None, dtype: Any = "float16", enabled: bool = True, cache_enabled: bool = True
) -> Any:
    """PyTorch's spelling of `auto_cast` at O1. It does nothing for a type of device that is not in use."""
    return auto_cast(enabled, dtype=dtype) if _is_computing_on(device_type) else _unchanged()


@contextlib.contextmanager
def _unchanged() -> Iterator[None]:
    """Unlike `nullcontext`, this also decorates a function."""
    yield


def is_autocast_enabled(device_type: Any = None) -> bool:
    return _current.policy.level != "O0" and _is_computing_on(device_type)


def get_autocast_dtype(device_type: Any = None) -> str:
    """The dtype of the current `auto_cast`; "float16" outside one."""
    return _current.policy.dtype if is_autocast_enabled(device_type) else "float16"


get_autocast_cpu_dtype = get_autocast_gpu_dtype = get_autocast_dtype


def _is_supported(device: Any, capability: int) -> bool:
    where = place.current_place() if device is None else place.as_place(device)
    if not where.is_gpu_place():
        return where.is_custom_place() or settings.cpu_amp
    major = str(getattr(place.jax_device(where), "compute_capability", "")).partition(".")[0]
    return not major.isdecimal() or int(major) >= capability  # an AMD GPU gives a name


def is_float16_supported(device: Any = None) -> bool:
    """Whether the device has float16 arithmetic. The CPU counts only where mixed precision is turned on for it."""
    return _is_supported(device, 7)


def is_bfloat16_supported(device: Any = None) -> bool:
    """Whether the device has bfloat16 arithmetic. The CPU counts as in `is_float16_supported`."""
    return _is_supported(device, 8)
