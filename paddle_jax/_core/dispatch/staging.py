"""How a Program is built: while a thread has a stager, API calls go to that and compute nothing."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from ..base import tracebacks
from ..base.recorder import Function, Recorder, active, current

if TYPE_CHECKING:
    from ..tensor import Tensor


def stager() -> Any:
    """This thread's stager, or None where calls compute."""
    return current.top.stager


def program_of(variable: Any, startup: Any) -> contextlib.AbstractContextManager[Any]:
    """In static mode, build on the Program that `variable` is in, inside a `with` block."""
    return contextlib.nullcontext() if stager() is None else stager().program_of(variable, startup)  # type: ignore[no-any-return]


def stageable(function: Function) -> Function:
    """Send the calls of a member of Tensor, or the like, to the stager, as `@api` does.

    The hook lies in the function, so that it is still there behind a library's wrapper.
    """

    @functools.wraps(function)
    def hooked(*args: Any, **kwargs: Any) -> Any:
        try:
            if active and current.top.stager is not None:
                return current.top.stager.call(hooked, args, kwargs)
            return function(*args, **kwargs)
        except Exception as error:
            tracebacks.hide(error)
            raise

    return hooked  # type: ignore[return-value]


@contextlib.contextmanager
def using(new: Recorder) -> Iterator[None]:
    """Stage calls with `new` inside a `with` block."""
    current.top.interrupt("the building of a Program")
    with current.top.using("staging", new):
        yield


class _Sketching(Recorder):
    """Calls compute, but only the types of their results count."""

    has_values = False

    def __init__(self, draw_key: Callable[[], int | Tensor]) -> None:
        self._draw_key = draw_key

    def random_key(self, draw: Callable[[], int]) -> int | Tensor:
        return self._draw_key()


def suspended(draw_key: Callable[[], Any] | None = None) -> contextlib.AbstractContextManager[None]:
    """Let calls compute inside a `with` block, whatever the mode; with `draw_key`, on made-up values."""
    return current.top.using("staging", None if draw_key is None else _Sketching(draw_key))
