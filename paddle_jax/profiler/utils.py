"""Marking parts of a program for the profiler."""

from __future__ import annotations

import contextlib
import enum
from typing import Any, Self

from . import _trace

__all__ = ["RecordEvent", "TracerEventType", "in_profiler_mode", "load_profiler_result"]

# Whether a Profiler has been started, other than with `timer_only`.
_is_profiler_used = False


class TracerEventType(enum.Enum):
    Operator = 0
    Dataloader = 1
    ProfileStep = 2
    CudaRuntime = 3
    Kernel = 4
    Memcpy = 5
    Memset = 6
    UserDefined = 7
    OperatorInner = 8
    Forward = 9
    Backward = 10
    Optimization = 11
    Communication = 12
    PythonOp = 13
    PythonUserDefined = 14


def in_profiler_mode() -> bool:
    return _is_profiler_used


class RecordEvent(contextlib.ContextDecorator):
    """A named span of the trace: a context manager, a decorator, or `begin()` and `end()`."""

    def __init__(self, name: str, event_type: TracerEventType = TracerEventType.PythonUserDefined) -> None:
        self.name, self.event_type = name, event_type
        self._open: list[Any] = []

    def begin(self) -> None:
        span = (
            _trace.annotation(self.name, self.event_type.name) if _is_profiler_used else contextlib.nullcontext()
        )
        span.__enter__()
        self._open.append(span)

    def end(self) -> None:
        if self._open:
            self._open.pop().__exit__(None, None, None)

    def __enter__(self) -> Self:
        self.begin()
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()


def load_profiler_result(filename: str) -> _trace.ProfilerResult:
    """Read a file that `Profiler.export` wrote, in either format."""
    return _trace.load(filename)
