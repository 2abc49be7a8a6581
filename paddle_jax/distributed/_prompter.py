"""Does a rank's part of what it has recorded, if another rank waits for that while this one is idle.

In Paddle a collective has run when its call returns, so a rank may go on to wait for the other by way of a file.
"""

from __future__ import annotations

import contextlib
import threading
import weakref

from .._core.base import leaving, peers
from .._core.runtime import tape, together
from .._core.runtime.recording import Recording
from . import _links

_IDLE_SECONDS = 2.0
_stopped = threading.Event()


def _watch() -> None:
    seen: set[tuple[weakref.ref[Recording], int]] = set()
    with leaving.abandonable():
        while not _stopped.wait(_IDLE_SECONDS):
            pending = {(weakref.ref(each.recording), len(each.recording.nodes)): each for each in tape.tapes()}
            for mark in seen & pending.keys() if peers.in_use else ():
                _prompt(pending[mark])
            seen = set(pending)


def _prompt(idle: tape.Tape) -> None:
    if idle.lock.acquire(blocking=False):
        with contextlib.suppress(Exception):  # the tape's own thread will come upon it
            if idle.recorder.capture is None and together.is_needed(idle.recording) and _links.is_awaited():
                idle.stand_in()
        idle.lock.release()


def start() -> None:
    threading.Thread(target=_watch, name="paddle_jax prompter", daemon=True).start()


def stop() -> None:
    _stopped.set()
