"""How the process ends: with a status that tells of lost work, and without waiting for a thread inside XLA."""

import contextlib
import ctypes
import sys
import threading
from collections.abc import Iterator
from typing import Any

from . import machine

_CLEANUP_ENTRY_BYTES = 64


class _Unflushable:
    """Standard error, but for the interpreter's own last flush, which alone has no Python caller."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    closed = False

    def flush(self) -> None:
        self._stream.flush()
        if sys._getframe().f_back is None:
            raise OSError("buffered data was lost")


def fail() -> None:
    """Make the exit status non-zero. Call it from an `atexit` handler.

    An exit handler cannot set the status, and `os._exit` would skip the other handlers and lose what open files
    have buffered. But Python ends with status 120 if it cannot flush a standard stream.
    """
    sys.stderr = _Unflushable(sys.stderr)


@contextlib.contextmanager
def abandonable() -> Iterator[None]:
    """Wraps the work of a daemon thread that calls XLA.

    While it shuts down, Python kills a thread that comes back for the GIL, and C++ answers that with an abort.
    So the first thing that the dying thread does is to sleep for good, as Python 3.14 has it do anyway.
    """
    libc, entry = machine.glibc(), ctypes.create_string_buffer(_CLEANUP_ENTRY_BYTES)
    if libc is not None and hasattr(libc, "_pthread_cleanup_push"):
        libc._pthread_cleanup_push(entry, libc.pause, None)
    try:
        yield
    finally:
        if libc is not None and hasattr(libc, "_pthread_cleanup_push"):
            libc._pthread_cleanup_pop(entry, 0)


def abandon(thread: threading.Thread, grace_seconds: float) -> None:
    """Let the process end although an `abandonable` thread is at work. Call it from an `atexit` handler."""
    libc = machine.glibc()
    thread.join(grace_seconds if hasattr(libc, "_pthread_cleanup_push") else None)
    if libc is not None and thread.is_alive():
        # Python shuts down as usual, but C++ must not destroy its static objects. These run first, in reverse.
        libc.on_exit(libc._exit, None)
        libc["__cxa_atexit"](libc.fflush, None, None)
