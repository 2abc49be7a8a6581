"""How a Program is built: while a thread has a stager, API calls go to that and compute nothing."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .tensor import Tensor

# The threads that have a stager. While there is none, eager code pays one test of this set.
active: set[int] = set()

_OPERATORS = "add mul and or xor sub truediv div floordiv mod pow lshift rshift matmul".split()  # noqa: SIM905
# The members of Tensor that compute, but are not `@api` functions and so have no hook of their own.
MEMBERS = (
    *(f"__{side}{name}__" for name in _OPERATORS for side in ("", "r")),
    *(f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "getitem", "setitem")),
    *("T", "mT", "detach", "contiguous", "copy_", "set_value"),
)
_originals: dict[str, Any] = {}
_lock = threading.Lock()


class _Current(threading.local):
    stager: Any = None
    # Stands in for the random stream while a call is staged, or tried on examples.
    draw_key: Callable[[], Any] | None = None


current = _Current()


def stager() -> Any:
    """This thread's stager, or None where calls compute."""
    return current.stager if active else None


def program_of(variable: Any, startup: Any) -> contextlib.AbstractContextManager[Any]:
    """In static mode, build on the Program that `variable` is in, inside a `with` block."""
    return contextlib.nullcontext() if stager() is None else stager().program_of(variable, startup)  # type: ignore[no-any-return]


def member(name: str) -> Callable[..., Any]:
    """The function behind a method or property of Tensor, as it is in eager mode."""
    found = _originals.get(name) or vars(Tensor)[name]
    return getattr(found, "fget", found)  # type: ignore[no-any-return]


def _staged(name: str) -> Any:
    function = member(name)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if current.stager is None:
            return function(*args, **kwargs)
        return current.stager.call(function, args, kwargs)

    return property(call) if isinstance(_originals[name], property) else call


def install(new: Any) -> Any:
    """Give this thread a stager, or None; returns the one before."""
    before = current.stager
    current.stager, current.draw_key = new, None if new is None else new.draw_key
    with _lock:
        was_active = bool(active)
        (active.discard if new is None else active.add)(threading.get_ident())
        if not _originals:
            _originals.update({name: vars(Tensor)[name] for name in MEMBERS})
        if bool(active) != was_active:
            for name in MEMBERS:
                setattr(Tensor, name, _staged(name) if active else _originals[name])
    return before


@contextlib.contextmanager
def using(new: Any) -> Iterator[None]:
    """Stage calls with `new` inside a `with` block."""
    was_active, draw_key = threading.get_ident() in active, current.draw_key
    before = install(new)
    try:
        yield
    finally:
        if was_active:
            current.stager, current.draw_key = before, draw_key
        else:
            install(before)


@contextlib.contextmanager
def suspended(draw_key: Callable[[], Any] | None = None) -> Iterator[None]:
    """Let calls compute inside a `with` block, whatever the mode."""
    before = current.stager, current.draw_key
    current.stager, current.draw_key = None, draw_key
    try:
        yield
    finally:
        current.stager, current.draw_key = before
