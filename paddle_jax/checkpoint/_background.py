"""Saves that run on threads of their own, one after another.

A signal handler may call any of this between any two lines of it, so callers take no lock.
"""

from __future__ import annotations

import atexit
import contextlib
import importlib
import sys
import threading
import time
import traceback
from collections.abc import Callable

from .._core.base import forks, leaving
from .._core.base.interrupts import HeldSignals
from . import _nesting

_POLL_SECONDS = 0.002


class _Save:
    def __init__(self, destination: object, write: Callable[[], None]) -> None:
        self.destination, self.ended = destination, threading.Event()
        earlier = _under_way()
        self.thread = threading.Thread(
            target=self._run, args=(write, earlier), name="paddle_jax.async_save", daemon=False
        )

    def _run(self, write: Callable[[], None], earlier: list[_Save]) -> None:
        try:
            for each in earlier:
                each.ended.wait()
            write()
        except BaseException as error:
            error.add_note(f"This comes from an earlier paddle.async_save to {self.destination}.")
            traceback.clear_frames(error.__traceback__)  # they hold the snapshot
            _failures.append(error)
        finally:
            _saves.remove(self)
            self.ended.set()


_saves: list[_Save] = []
_failures: list[BaseException] = []


def _under_way() -> list[_Save]:
    """Without one that the interrupted caller has yet to start, which nobody must wait for."""
    return [each for each in _saves.copy() if each.thread.ident is not None]


def is_exiting() -> bool:
    return not threading.main_thread().is_alive()


def submit(destination: object, write: Callable[[], None]) -> bool:
    """False if no thread can be had for it now, so that the caller must write."""
    if _nesting.is_nested() or is_exiting():
        return False
    with HeldSignals():
        save = _Save(destination, write)
        _saves.append(save)
        save.thread.start()
    return True


def wait(destination: object = None) -> None:
    """Block until the saves to `destination`, or all of them, have ended."""
    saves = _under_way()
    if any(each.thread.ident == threading.get_ident() for each in saves):  # a finalizer, on a save's own thread
        return
    for each in saves:
        while (destination is None or destination == each.destination) and not each.ended.is_set():
            time.sleep(_POLL_SECONDS)


def raise_failure() -> None:
    """Raise the first error of a background save that nobody has seen yet."""
    errors = []
    with contextlib.suppress(IndexError):
        while True:
            errors.append(_failures.pop(0))
    for other in errors[1:]:
        errors[0].add_note(f"Another save failed too: {other!r}. {other.__notes__[-1]}")
    if errors:
        raise errors[0]


@atexit.register
def _report_failures() -> None:
    wait()
    while _failures:
        leaving.fail()
        print("paddle.async_save failed, and the checkpoint was not written:", file=sys.stderr)
        traceback.print_exception(_failures.pop(0))


def _before_exit() -> None:
    wait()
    processes = sys.modules.get("multiprocessing.process")
    if _failures and processes is not None and processes.parent_process() is not None:
        # A child of multiprocessing may end by `os._exit`, with a status that only an exception changes.
        _report_failures()
        sys.stdout.flush()
        sys.exit(1)


def _forget_parent() -> None:
    _saves.clear()
    _failures.clear()


forks.in_child(_forget_parent)
# Orbax's thread pools refuse work before `atexit` hooks run; this is the only hook that comes earlier.
with contextlib.suppress(RuntimeError):  # Python is exiting already
    importlib.import_module("concurrent.futures.thread")  # hooks run last to first, so its own must exist
    threading._register_atexit(_before_exit)  # type: ignore[attr-defined]
