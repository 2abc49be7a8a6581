"""Looks at one thread's stack every few milliseconds, and charges the time since the last look to what it sees."""

from __future__ import annotations

import collections
import sys
import threading
import time
from typing import Self

from .._core.base import forks
from .activities import Activity, Entry, entry_for

_PERIOD_SECONDS = 0.003
# At Python's usual 5 ms, the sampler would get its turn only where the thread lets go of the interpreter by
# itself, and would charge the Python before each kernel to that kernel.
_SWITCH_SECONDS = 2e-5
_MOST_ENTRIES = 20_000
# The switch interval that each running sampler found.
_intervals: list[float] = []
clock = time.perf_counter


class Sampler:
    """Watches the thread that made it, for the length of a `with` block."""

    def __init__(self) -> None:
        self._watched, self._stop = threading.get_ident(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="paddle_jax sampler", daemon=True)
        self._seconds: collections.defaultdict[Entry, float] = collections.defaultdict(float)
        self._latest, self._charged_until = Entry(Activity.PYTHON, "", 0), clock()

    def __enter__(self) -> Self:
        _intervals.append(sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._thread.is_alive():  # not in a forked child
            self._stop.set()
            sys.setswitchinterval(_intervals.pop())
            self._thread.join()

    def _run(self) -> None:
        while not self._stop.wait(_PERIOD_SECONDS):
            self.look()
        self._charge()

    def look(self) -> None:
        if (frame := sys._current_frames().get(self._watched)) is not None:
            entry = entry_for(frame)
            has_room = entry in self._seconds or len(self._seconds) < _MOST_ENTRIES
            self._latest = entry if has_room else Entry(entry.activity, "", 0)
        self._charge()

    def _charge(self) -> None:
        start, self._charged_until = self._charged_until, clock()
        self._seconds[self._latest] += self._charged_until - start

    def seconds(self) -> dict[Entry, float]:
        """They add up to the time from its start to its end, or to its latest look."""
        return dict(self._seconds)

    def forget(self) -> None:
        self._seconds.clear()


def _after_fork() -> None:
    while _intervals:
        sys.setswitchinterval(_intervals.pop())


forks.in_child(_after_fork)
