"""Messages between two ranks.

An XLA program needs both ranks at once, and a device runs one at a time. So sends and receives are posted first,
and then carried out in rounds that look the same from both sides: the two swap headers, and each hands over its
oldest message, which waits in the other's inbox until it is asked for. Every rank goes through its peers in
rising order, so that a ring or any other pattern of posted transfers cannot deadlock.
"""

from __future__ import annotations

import atexit
import collections
import contextlib
import datetime
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.base import forks, peers
from . import _job, _links, _transport

_DTYPES = sorted(dtypes.PUBLIC, key=lambda each: each.name)
# A header holds one of these, then a message's tag, dtype and shape.
_IDLE, _WAITING, _SENDING = range(3)


class Task:
    """A transfer that may still be under way, or without a `peer`, a collective that may be pending."""

    def __init__(self, done: bool = True, peer: int = -1) -> None:
        self._done, self._peer = done, peer
        self._error: Exception | None = None

    def is_completed(self) -> bool:
        """Nothing moves in the background, so this waits too; polling it would otherwise never end."""
        return self.wait(math.inf)

    def wait(self, timeout: datetime.timedelta | float | None = None) -> bool:
        """With a `timeout`, in seconds if a number, raise if another rank has not come by then. Zero is none.

        Without one, a collective stays in its step: whatever reads the result waits for it.
        """
        seconds = timeout.total_seconds() if isinstance(timeout, datetime.timedelta) else timeout
        if seconds is not None and not seconds >= 0:
            raise ValueError(f"`timeout` must not be negative, got {timeout}")
        with _links.within(seconds or math.inf):
            if seconds:
                peers.job.settle()
            while not self._done:
                _sweep(self)
        if self._error is not None:
            raise self._error
        return True

    synchronize = cpu_wait = wait


class _Peer:
    def __init__(self) -> None:
        self.sends: collections.deque[tuple[int, Any, Task]] = collections.deque()
        self.receives: list[tuple[int, Callable[[Any], None], Task]] = []
        self.inbox: dict[int, collections.deque[Any]] = collections.defaultdict(collections.deque)

    def deliver(self) -> None:
        for entry in self.receives.copy():
            tag, take, task = entry
            if self.inbox[tag]:
                self.receives.remove(entry)
                task._done = True
                try:
                    take(self.inbox[tag].popleft())
                except ValueError as error:  # it belongs to whoever waits for this task
                    task._error = error

    def fail(self, error: Exception) -> None:
        """Give up what is posted, so that it holds up no transfer with another rank."""
        for _, _, task in [*self.sends, *self.receives]:
            task._done, task._error = True, error
        self.sends.clear()
        self.receives.clear()


_peers: dict[int, _Peer] = collections.defaultdict(_Peer)


def post_send(array: Any, peer: int, tag: int) -> Task:
    """Messages with one `tag` arrive in the order that they were sent."""
    task, box = Task(peer == _job.rank(), peer), _peers[peer]
    if task._done:
        box.inbox[tag].append(array)
        box.deliver()
    else:
        box.sends.append((tag, array, task))
        _finish_at_exit()
    return task


def post_receive(take: Callable[[Any], None], peer: int, tag: int) -> Task:
    """`take` is given the array once it is here."""
    task = Task(False, peer)
    _peers[peer].receives.append((tag, take, task))
    _peers[peer].deliver()
    return task


def _round(peer: int, is_awaited: bool) -> None:
    box, pair = _peers[peer], _transport.pair_with(peer)
    header = [_WAITING if is_awaited else _IDLE, 0, 0]
    if box.sends:
        tag, array, _ = box.sends[0]
        header = [_SENDING, tag, _DTYPES.index(array.dtype), *array.shape]
    try:
        headers = _transport.meet(pair, "send or recv", header)
    except _links.CollectiveError as error:
        box.fail(error)
        raise
    if headers[0][0] == headers[1][0] == _WAITING:
        box.receives.clear()
        raise RuntimeError(f"Ranks {pair[0]} and {pair[1]} each wait to receive from the other, and neither sends")
    for position, (status, tag, dtype, *shape) in enumerate(headers):
        if status == _SENDING and pair[position] == peer:
            box.inbox[tag].append(_transport.run("pass_on", np.zeros(shape, _DTYPES[dtype]), pair, position))
        elif status == _SENDING:
            _, array, task = box.sends.popleft()
            _transport.run("pass_on", array, pair, position)
            task._done = True
    box.deliver()


def _busy_peers() -> list[int]:
    return sorted(peer for peer, box in _peers.items() if (box.sends or box.receives) and peer != _job.rank())


def _sweep(awaited: Task) -> None:
    busy = _busy_peers()
    if awaited._peer not in busy:
        _peers[awaited._peer].receives.clear()
        raise RuntimeError(f"Rank {_job.rank()} waits for a message from rank {awaited._peer} that was never sent")
    for peer in busy:
        _round(peer, peer == awaited._peer)


def finish() -> None:
    """Carry out every posted transfer. A collective starts with this, since it uses the same connections."""
    while _peers and (busy := _busy_peers()):
        for peer in busy:
            _round(peer, True)


def _finish_sends() -> None:
    for box in _peers.values():
        box.receives.clear()
    for _ in _busy_peers():
        with contextlib.suppress(_links.CollectiveError):  # a rank that has ended wants no message
            finish()


def _finish_at_exit() -> None:
    """Registered this late so that it runs before the rank leaves the job."""
    global _is_registered
    if not _is_registered:
        _is_registered = True
        atexit.register(_finish_sends)


_is_registered = False
forks.in_child(_peers.clear)
