"""Process-wide state that Paddle code asks about: the mode, and flags."""

from typing import Any

from . import _lazy
from ._core import settings, staging
from ._core.dtypes import get_default_dtype, set_default_dtype
from ._core.grad_mode import no_grad
from ._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace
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

_flags: dict[str, Any] = {}
# Flags that change what a program does, and what to do here instead.
_REFUSED = {"FLAGS_check_nan_inf": "use paddle.amp.debugging.enable_tensor_checker"}
_REPEATABLE = ("FLAGS_cudnn_deterministic", "FLAGS_cpu_deterministic", "FLAGS_embedding_deterministic")


def in_dynamic_mode() -> bool:
    """Whether ops compute values, rather than build a Program."""
    return staging.stager() is None


def enable_static() -> None:
    """From now on, ops in this thread add to `static.default_main_program()` and compute nothing."""
    from .static._stager import Stager

    if in_dynamic_mode():
        staging.install(Stager())


def disable_static(place: Any = None) -> None:
    """Return to computing ops at once; on `place`, if one is given."""
    staging.install(None)
    if place is not None:
        set_device(place)


def set_flags(flags: dict[str, Any]) -> None:
    """Set Paddle's flags. Those for determinism fix the execution path; most only tune Paddle's own engine."""
    if not isinstance(flags, dict):
        raise TypeError("set_flags takes a dict")
    for name, value in flags.items():
        if not name.startswith("FLAGS_"):
            raise ValueError(f"{name!r} is not a flag")
        if name in _REFUSED and value:
            raise NotImplementedError(f"{name} is not supported; {_REFUSED[name]}.")
        if name in _REPEATABLE and value and settings.mode == "auto":
            settings.set_mode("compiled")
        _flags[name] = value


def get_flags(flags: str | list[str] | tuple[str, ...]) -> dict[str, Any]:
    """The values of flags; one that was never set is False."""
    return {name: _flags.get(name, False) for name in ([flags] if isinstance(flags, str) else flags)}


def disable_signal_handler() -> None:
    """Nothing to do: unlike Paddle, this package leaves no signal handler installed."""
