"""Saves that run on a thread of their own, one after another."""

from __future__ import annotations

import atexit
import collections
import contextlib
import importlib
import os
import sys
import threading
import traceback
from collections.abc import Callable

_changed = threading.Condition()
# Each save with its destination. The first is the one under way.
_queue: collections.deque[tuple[object, Callable[[], None]]] = collections.deque()
_failures: list[BaseException] = []


def _work() -> None:
    while True:
        try:
            _queue[0][1]()
        except BaseException as error:
            error.add_note(f"This comes from an earlier paddle.async_save to {_queue[0][0]}.")
            traceback.clear_frames(error.__traceback__)  # they hold the snapshot
            _failures.append(error)
        with _changed:
            _queue.popleft()
            _changed.notify_all()
            if not _queue:
                return


def submit(destination: object, write: Callable[[], None]) -> None:
    if not threading.main_thread().is_alive():  # Python is exiting, and would not wait for a new thread
        wait()
        return write()
    with _changed:
        _queue.append((destination, write))
        if len(_queue) == 1:
            threading.Thread(target=_work, name="paddle_jax.async_save", daemon=False).start()


def wait(destination: object = None) -> None:
    """Block until the saves to `destination`, or all of them, have ended."""
    with _changed:
        _changed.wait_for(lambda: not any(destination is None or destination == each for each, _ in _queue))


def raise_failure() -> None:
    """Raise the first error of a background save that nobody has seen yet."""
    if _failures:
        first, *others = (_failures.pop(0) for _ in range(len(_failures)))
        for other in others:
            first.add_note(f"Another save failed too: {other!r}. {other.__notes__[-1]}")
        raise first


@atexit.register
def _report_failures() -> None:
    for error in _failures:
        print("paddle.async_save failed, and the checkpoint was not written:", file=sys.stderr)
        traceback.print_exception(error)


def _forget_parent() -> None:
    global _changed
    _changed = threading.Condition()
    _queue.clear()
    _failures.clear()


os.register_at_fork(after_in_child=_forget_parent)
# Orbax's thread pools refuse work before `atexit` hooks run; this is the only hook that comes earlier.
with contextlib.suppress(RuntimeError):  # Python is exiting already
    importlib.import_module("concurrent.futures.thread")  # hooks run last to first, so its own must exist
    threading._register_atexit(wait)  # type: ignore[attr-defined]
