"""Tracebacks that end at the user's line. `PADDLE_JAX_FULL_TRACEBACK=1` keeps every frame.

A function that users call ends in `except Exception as error: hide(error); raise`, which costs nothing until
something is raised. A bare `raise` adds no frame, so not even that function shows.
"""

from __future__ import annotations

import dis
import functools
import itertools
import os
import re
import sys
import traceback
from types import FrameType, TracebackType
from typing import Any

from .callers import PACKAGE
from .recorder import Function

_SWITCH = "PADDLE_JAX_FULL_TRACEBACK"
_OURS = frozenset({"paddle_jax", "pallas_kernels", "_paddle_compat"})
# Hidden too, where we called them.
_LIBRARIES = frozenset({"jax", "jaxlib", "numpy", "scipy", "opt_einsum", "orbax", *sys.stdlib_module_names})
# So many frames of ours may lie above it, as those of a thin wrapper or of a subclass's `__init__` do.
_MOST_LEFT = 2
_BAD_CALL = re.compile(r"\S+\(\) ")
_RAISE = dis.opmap["RAISE_VARARGS"]
_HINT = f"Set {_SWITCH}=1 to see the frames inside paddle_jax."


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def is_ours(frame: FrameType) -> bool:
    """Generated code has no module, but a file name within this package."""
    return _package(frame) in _OURS or frame.f_code.co_filename.startswith(PACKAGE)


def _entries(error: BaseException) -> list[tuple[TracebackType, bool]]:
    """Each entry of its traceback, and whether to hide that."""
    entries, entry, is_hidden = [], error.__traceback__, False
    while entry is not None:
        is_hidden = is_ours(entry.tb_frame) or (is_hidden and _package(entry.tb_frame) in _LIBRARIES)
        entries.append((entry, is_hidden))
        entry = entry.tb_next
    return entries


def comes_from_us(error: BaseException) -> bool:
    """Whether it was raised beneath this package, rather than by the user's code."""
    return hasattr(error, "_from_paddle") or _entries(error)[-1][1]


def _filter(error: BaseException | None, seen: set[int]) -> None:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    kept = None
    for entry, is_hidden in reversed(_entries(error)):
        if not is_hidden:
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    error.__traceback__ = kept
    _filter(error.__cause__, seen)
    _filter(error.__context__, seen)


def hide(error: Exception) -> None:
    """Take our frames off `error`, if the function that has caught it was called from outside, or nearly so."""
    callers = itertools.islice(traceback.walk_stack(sys._getframe(1)), 1, _MOST_LEFT + 2)
    if all(is_ours(frame) for frame, _ in callers) or os.environ.get(_SWITCH, "") not in ("", "0"):
        return
    last, is_hidden = _entries(error)[-1]
    if is_hidden and not hasattr(error, "_from_paddle"):
        vars(error)["_from_paddle"] = True
        is_meant = is_ours(last.tb_frame) and last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
        if not (is_meant or (type(error) is TypeError and _BAD_CALL.match(str(error)))):
            error.add_note(_HINT)  # nobody wrote this message for the user
    _filter(error, set())


def hiding(function: Function) -> Function:
    """`hide` as a decorator, where the time of one more call does not count."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except Exception as error:
            hide(error)
            raise

    return call  # type: ignore[return-value]
