"""Whether large ops that need no gradient should wait on the tape, or run at once.

Waiting pays where the same graph comes again, to be compiled. A stretch of ops from a large one to the next read
is known by the sum of their sizes. While those sums keep being new, as in decoding, nothing is made to wait.
"""

from __future__ import annotations

import collections
import threading

_REMEMBERED = 16
# Of the last six stretches, this many new ones start it; this many old ones in a row end it.
_ENOUGH = 3
# A loop that reads nothing tells nothing, and goes back on the tape.
_LONGEST_STRETCH = 4096


class Pace(threading.local):
    work = 0.0
    large_ops = 0
    is_restless = False

    def __init__(self) -> None:
        self._sums: collections.deque[float] = collections.deque(maxlen=_REMEMBERED)
        self._were_new: collections.deque[bool] = collections.deque(maxlen=2 * _ENOUGH)

    def runs_at_once(self, work: float) -> bool:
        """Asked for each large op whose inputs are at hand."""
        self.work = self.work + work if self.large_ops else work
        self.large_ops += 1
        if self.large_ops > _LONGEST_STRETCH:
            self.forget()
        return self.is_restless

    def end_stretch(self) -> None:
        if not self.large_ops:
            return
        is_new = self.work not in self._sums
        self._sums.append(self.work)
        self._were_new.append(is_new)
        self.large_ops = 0
        if is_new:
            self.is_restless |= sum(self._were_new) >= _ENOUGH
        elif not any(list(self._were_new)[-_ENOUGH:]):
            self.forget()

    def forget(self) -> None:
        self.is_restless, self.large_ops = False, 0
        self._were_new.clear()


pace = Pace()
