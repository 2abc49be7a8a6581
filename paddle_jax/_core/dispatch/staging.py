"""How a Program is built: while a thread has a stager, API calls go to that and compute nothing."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# The threads that have a stager. While there is none, eager code pays one test of this set.
active: set[int] = set()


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


def stageable(function: Function) -> Function:
    """Send the calls of a member of Tensor to the stager, as `@api` does. Operators have the same test inline.

    The hook lies in the function, so that it is still there behind a library's wrapper.
    """

    @functools.wraps(function)
    def hooked(*args: Any, **kwargs: Any) -> Any:
        if active and current.stager is not None:
            return current.stager.call(hooked, args, kwargs)
        return function(*args, **kwargs)

    return hooked  # type: ignore[return-value]


def install(new: Any) -> Any:
    """Give this thread a stager, or None; returns the one before."""
    before = current.stager
    current.stager, current.draw_key = new, None if new is None else new.draw_key
    (active.discard if new is None else active.add)(threading.get_ident())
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
