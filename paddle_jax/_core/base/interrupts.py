"""Python that runs between two of our bytecodes: signal handlers, finalizers and debuggers."""

import _signal  # type: ignore[import-not-found]  # `signal` wraps it in enums, which cost more than the rest of this
import contextlib
import functools
import gc
import inspect
import itertools
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from types import FrameType, FunctionType, MethodType
from typing import Any

from .callers import JAX_FOLDER, PACKAGE

_SIGNALS = sorted(_signal.valid_signals())
_monitoring = getattr(sys, "monitoring", None)

# Python drops whatever is raised in a callback of the collector, and one Ctrl-C or `sys.exit` in thirty landed in
# JAX's. It only frees arguments early that JAX frees at its next call anyway.
_jax_callbacks = [each for each in gc.callbacks if getattr(each, "__module__", "").startswith("jax.")]
gc.callbacks[:] = [each for each in gc.callbacks if each not in _jax_callbacks]


def free_finished_arguments() -> None:
    """Have JAX let go, now, of the NumPy arrays that its finished programs have read."""
    for callback in _jax_callbacks:
        callback("stop", {})


class HeldSignals:
    """A context that runs the Python handlers of signals only as it ends."""

    _holds = False

    def __enter__(self) -> None:
        self._handlers: dict[int, Any] = {}
        self._received: list[Callable[[], Any]] = []
        if threading.current_thread() is threading.main_thread():
            for number in itertools.compress(_SIGNALS, map(callable, map(_signal.getsignal, _SIGNALS))):
                handler = self._handlers[number] = _signal.getsignal(number)
                _signal.signal(number, functools.partial(self._receive, handler))
        self._holds = True

    def _receive(self, handler: Callable[..., Any], number: int, frame: FrameType | None) -> None:
        """A handler that raises in mid-swap leaves this one installed, so it must then pass signals on."""
        if self._holds:
            self._received.append(functools.partial(_deliver, handler, number, frame))
        else:
            _deliver(handler, number, frame)

    def __exit__(self, *exception: object) -> None:
        try:
            for number, handler in self._handlers.items():
                _signal.signal(number, handler)
        finally:
            self._holds = False
            if self._received:
                with contextlib.ExitStack() as stack:  # all of them, even if one raises
                    for deliver in reversed(self._received):
                        stack.callback(deliver)


def _deliver(handler: Callable[..., Any], number: int, frame: FrameType | None) -> None:
    handler(number, frame)


class Uninterrupted(HeldSignals):
    """Also keeps the cycle collector from running finalizers. For short stretches, and unless `is_debugged`."""

    def __enter__(self) -> None:
        super().__enter__()
        self._collects = gc.isenabled()
        if self._collects:  # else another thread may be about to turn it on again
            gc.disable()

    def __exit__(self, *exception: object) -> None:
        if self._collects:
            gc.enable()
        super().__exit__()


def is_debugged() -> bool:
    """Whether Python may be called at any line, which nothing can hold back."""
    return (
        sys.gettrace() is not None
        or type(sys.getprofile()) in (FunctionType, MethodType)
        or (_monitoring is not None and _monitoring.get_tool(_monitoring.DEBUGGER_ID) is not None)
    )


def is_intrusion(error: BaseException) -> bool:
    """Whether a signal handler or a debugger raised `error`, which then says nothing about the code it stopped."""
    handlers = [getattr(each, "__code__", None) for each in map(_signal.getsignal, _SIGNALS)]
    return any(
        frame.f_code in (_deliver.__code__, *handlers) or _was_handed_a_frame(frame)
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def _was_handed_a_frame(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_filename.startswith((PACKAGE, JAX_FOLDER)):
        return False
    count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
    given = map(frame.f_locals.get, code.co_varnames[:count])
    return any(FrameType in map(type, each if type(each) is tuple else [each]) for each in given)


@contextlib.contextmanager
def tolerating(*kinds: type[Exception]) -> Iterator[None]:
    """`contextlib.suppress`, which lets through what a signal handler or a debugger raised."""
    try:
        yield
    except kinds as error:
        if is_intrusion(error):
            raise
