"""The capture of a `to_static` call in this thread, kept apart from signal handlers and finalizers.

Their ops and reads would become part of it, and they could see the writes of a path that is not taken.
"""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from .._core.base.interrupts import Uninterrupted
from .._core.tracing.capture import Capture, not_repeatable
from ._reach import Reach

SIGNALLED = "a signal"


class _Held(Uninterrupted):
    def __init__(self, capture: Capture) -> None:
        self.capture = capture

    def _receive(self, handler: Callable[..., Any], number: int, frame: FrameType | None) -> None:
        if handler is signal.default_int_handler or self.capture.interruption:
            handler(number, frame)
        else:
            super()._receive(handler, number, frame)


class _Watcher(threading.local):
    reach: Reach | None = None
    _held: _Held | None = None

    @contextlib.contextmanager
    def watching(self, capture: Capture, reach: Reach) -> Iterator[None]:
        self._release()  # an enclosing call's, whose capture has ended
        held = _Held(capture)
        held.__enter__()
        try:
            self.reach, self._held = reach, held
            yield
        finally:
            self._release()

    def poll(self) -> None:
        """Between two of the user's statements, a signal that waits ends the capture and is handled."""
        held = self._held
        if held is None:
            return
        if held._received and not held.capture.interruption:
            not_repeatable(SIGNALLED)
        if held.capture.interruption:
            self._release()

    def _release(self) -> None:
        held, self._held, self.reach = self._held, None, None
        if held is not None:
            held.__exit__()


watcher = _Watcher()
