"""Process-wide state that Paddle code asks about: the mode, and flags."""

from typing import Any

from . import _higher, _lazy
from ._core.base import flags as _flags
from ._core.base.recorder import current
from ._core.dispatch import staging
from ._core.dtypes import get_default_dtype, set_default_dtype
from ._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace
from ._core.runtime.grad_mode import no_grad
from .device import set_device

__all__ = [
    "CPUPlace",
    "CUDAPinnedPlace",
    "CUDAPlace",
    "CustomPlace",
    "disable_signal_handler",
    "disable_static",
    "enable_static",
    "get_default_dtype",
    "get_flags",
    "in_dynamic_mode",
    "no_grad",
    "set_default_dtype",
    "set_flags",
]
__getattr__ = _lazy.loader(__name__, {})


def in_dynamic_mode() -> bool:
    """Whether ops compute values, rather than build a Program.

    It is True until `enable_static()`.

    Example:
        >>> paddle.in_dynamic_mode()
        True
    """
    return staging.stager() is None


def enable_static() -> None:
    """From now on, ops in this thread add to `static.default_main_program()` and compute nothing.

    A `static.Executor` runs the program, and `disable_static` switches back.

    Example:
        >>> paddle.enable_static()
        >>> paddle.in_dynamic_mode()
        False
        >>> paddle.disable_static()
    """
    if in_dynamic_mode():
        current.top.replace("staging", _higher.ProgramRecorder())


def disable_static(place: Any = None) -> None:
    """Return to computing ops at once; on `place`, if one is given.

    That is the mode in which a process starts, so it is needed only after `enable_static`.

    Example:
        >>> paddle.disable_static()
        >>> paddle.in_dynamic_mode()
        True
    """
    current.top.replace("staging", None)
    if place is not None:
        set_device(place)


def set_flags(flags: dict[str, Any]) -> None:
    """Set Paddle's flags. One that changes results is honoured or raises; most only tune Paddle's own engine."""
    if not isinstance(flags, dict):
        raise TypeError(f"set_flags takes a dict, got {type(flags).__name__}")
    for name, value in flags.items():
        _flags.assign(_known(name), value)


def get_flags(flags: str | list[str] | tuple[str, ...]) -> dict[str, Any]:
    """The values of one flag or of several, by name."""
    if not isinstance(flags, str | list | tuple):
        raise TypeError(f"get_flags takes a name, or a list or tuple of names, got {type(flags).__name__}")
    return {name: _flags.get(_known(name)) for name in ([flags] if isinstance(flags, str) else flags)}


def _known(name: str) -> str:
    if name not in _flags.TABLE:
        import difflib

        close = difflib.get_close_matches(f"FLAGS_{str(name).removeprefix('FLAGS_')}", _flags.TABLE, 1, 0.85)
        raise ValueError(f"Paddle has no flag {name!r}" + "".join(f"; did you mean {each!r}?" for each in close))
    return name


def disable_signal_handler() -> None:
    """Nothing to do: unlike Paddle, this package leaves no signal handler installed."""
