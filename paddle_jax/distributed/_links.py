"""A plain connection between every two ranks, over which they agree on each collective before XLA runs it.

A wait inside XLA cannot be ended, and never learns that a rank has gone or is doing something else. A wait here
does, and lets signal handlers run. However a process ends, its connections close.
"""

from __future__ import annotations

import collections
import contextlib
import json
import math
import secrets
import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .._core.base import forks
from .._core.base.peers import CollectiveError

_VANISHED = "was killed, crashed or cannot be reached"
# A rank may exit a moment before the others see that it has done its part.
_CATCH_UP_SECONDS = 5.0
_CONNECT_SECONDS = 120
# A host that loses power closes nothing. Its kernel answers these probes however busy the rank is.
_TCP_OPTIONS = {"TCP_NODELAY": 1, "TCP_KEEPIDLE": 5, "TCP_KEEPINTVL": 5, "TCP_USER_TIMEOUT": 30_000}
_TOKEN_BYTES = 16
_OFFER = "a step with collectives"


class LostRankError(CollectiveError):
    """A rank that is needed has ended."""


class Card(NamedTuple):
    """Where a rank listens while the job starts, and the word by which the others know it."""

    host: str
    port: int
    token: str


class _Link:
    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        # The collectives that the rank has come to: its group, what it does, and a value for the others.
        self.calls: collections.deque[list[Any]] = collections.deque()
        self.ending: str | None = None
        self.closed_at = math.inf
        self._unfinished = b""

    def send(self, line: bytes) -> None:
        with contextlib.suppress(OSError):  # reading finds out
            self.connection.sendall(line)

    def read(self) -> None:
        try:
            data = self.connection.recv(1 << 16)
        except OSError:
            data = b""
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for message in map(json.loads, lines):
            if isinstance(message, str):
                self.ending = message
            else:
                self.calls.append(message)
        if not data:
            self.closed_at, self.ending = time.monotonic(), self.ending or _VANISHED

    @property
    def is_closed(self) -> bool:
        return self.closed_at < math.inf


_links: dict[int, _Link] = {}
_selector: selectors.BaseSelector
_lock = threading.RLock()
_own = 0
_own_ending: str | None = None
_is_waiting = False
# How many seconds the ranks of a group wait for each other, where the program has said.
time_limits: dict[tuple[int, ...], float] = {}
_deadline = math.inf


def card_for(listener: socket.socket) -> Card:
    host, port = listener.getsockname()[:2]
    return Card(host, port, secrets.token_hex(_TOKEN_BYTES // 2))


def dial(host: str, port: int) -> socket.socket:
    return _tuned(socket.create_connection((host, port), _CONNECT_SECONDS))


def _tuned(connection: socket.socket) -> socket.socket:
    connection.settimeout(None)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, setting in _TCP_OPTIONS.items():
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), setting)
    return connection


def connect(own: int, listener: socket.socket, cards: Sequence[Card]) -> None:
    """Call the ranks before `own`, and answer those after it."""
    global _own, _selector
    _own, _selector = own, selectors.DefaultSelector()
    for peer, card in enumerate(cards[:own]):
        _links[peer] = _Link(dial(card.host, card.port))
        _links[peer].send(cards[own].token.encode())
    expected = {card.token.encode(): peer for peer, card in enumerate(cards) if peer > own}
    listener.settimeout(_CONNECT_SECONDS)
    while expected:
        try:
            connection, _ = listener.accept()
        except TimeoutError:
            raise CollectiveError(f"The ranks {list(expected.values())} never connected to rank {own}") from None
        connection.settimeout(_CONNECT_SECONDS)
        with contextlib.suppress(OSError, KeyError), connection:  # whoever else calls is turned away
            peer = expected.pop(connection.recv(_TOKEN_BYTES, socket.MSG_WAITALL))
            _links[peer] = _Link(_tuned(connection.dup()))
    for link in _links.values():
        _selector.register(link.connection, selectors.EVENT_READ, link)


def _listen(seconds: float | None) -> None:
    for key, _ in _selector.select(seconds):
        key.data.read()
        if key.data.is_closed:
            _selector.unregister(key.fileobj)


def _listen_until(has_happened: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    with _lock:
        while _links and not has_happened() and (left := deadline - time.monotonic()) > 0:
            _listen(min(left, 3600))


def _tell(peers: Iterable[int], message: Any) -> None:
    line = json.dumps(message).encode() + b"\n"
    for peer in peers:
        _links[peer].send(line)


def _endings(ranks: Iterable[int]) -> str:
    return "; ".join(f"rank {each} {_links[each].ending}" for each in ranks if _has_ended(each))


def _has_ended(rank: int) -> bool:
    return rank in _links and _links[rank].ending is not None


def endings(seconds: float = 0.0) -> str:
    """How the ranks that have ended did so, waiting this long for the first. Empty if all go on."""
    _listen_until(lambda: any(map(_has_ended, _links)), seconds)
    return _endings(sorted(_links))


def _poll() -> None:
    if _links and _lock.acquire(blocking=False):  # else another thread is listening
        try:
            if not _is_waiting:
                _listen(0)
        finally:
            _lock.release()


def raise_if_one_is_gone(doing: str) -> None:
    """For a wait on all ranks that takes place elsewhere."""
    _poll()
    long_ago = time.monotonic() - _CATCH_UP_SECONDS
    if gone := [each for each, link in _links.items() if link.ending == _VANISHED or link.closed_at < long_ago]:
        raise LostRankError(f"Rank {_own} cannot {doing}: {_endings(gone)}.")


def _has_come(peer: int, ranks: list[int]) -> bool:
    calls = _links[peer].calls
    # A collective that failed for want of a rank leaves its announcements behind.
    while calls and calls[0][0] != ranks and any(map(_has_ended, calls[0][0])):
        calls.popleft()
    return bool(calls)


def _await(peers: list[int], ranks: list[int]) -> bool:
    """Whether they all came; False as soon as one never will."""
    start = time.monotonic()
    deadline = min(_deadline, start + time_limits.get(tuple(ranks), math.inf))
    if _links:
        _listen(0)
    while absent := [each for each in peers if not _has_come(each, ranks)]:
        if any(map(_has_ended, absent)):
            return False
        if (left := deadline - time.monotonic()) < 0:
            whose = "task's timeout" if deadline == _deadline else f"group's timeout, {deadline - start:g} s"
            raise CollectiveError(f"Rank {_own} waited for the ranks {absent} past its {whose}.")
        _listen(min(left, 3600))
    return True


@contextlib.contextmanager
def within(seconds: float) -> Iterator[None]:
    """Waits inside the block raise once this much time has passed."""
    global _deadline
    before, _deadline = _deadline, min(_deadline, time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline = before


def is_awaited() -> bool:
    """Whether another rank has come to something that this one has not."""
    _poll()
    return any(link.calls for link in list(_links.values()))


def has_lost_one(ranks: Iterable[int]) -> bool:
    _poll()
    return _own_ending is not None or any(map(_has_ended, ranks))


def has_ended() -> bool:
    return _own_ending is not None


def _calls(ranks: list[int], what: str, value: Any) -> list[list[Any]]:
    """Tell `ranks` what this one is about to do, and wait to hear the same from each."""
    global _is_waiting
    peers = [each for each in ranks if each != _own]
    with _lock:
        if _own_ending is not None:
            raise CollectiveError(f"Rank {_own} cannot take part in {what}: it {_own_ending}.")
        if _is_waiting:
            raise RuntimeError(f"A signal handler cannot start {what} while rank {_own} waits in a collective.")
        try:
            _is_waiting = True
            _tell(peers, [ranks, what, value])
            have_come = _await(peers, ranks)
        except BaseException as error:  # the others may go ahead, and the ranks would be out of step
            say_ended(f"was stopped by {type(error).__name__} during {what}")
            raise
        finally:
            _is_waiting = False
        if not have_come:
            raise LostRankError(
                f"Rank {_own} waits in vain for {what} among the ranks {ranks}: {_endings(ranks)}. "
                "Every rank must make the same collectives, and so needs the same number of batches."
            )
        own = json.loads(json.dumps([ranks, what, value]))
        return [own if each == _own else _links[each].calls.popleft() for each in ranks]


def offer(ranks: Sequence[int], value: Any) -> list[Any] | None:
    """`meet` ahead of a collective. None if a rank came straight to that collective."""
    members = [*map(int, ranks)]
    calls = _calls(members, _OFFER, value)
    return [call[2] for call in calls] if all(call[:2] == [members, _OFFER] for call in calls) else None


def meet(ranks: Sequence[int], what: str, value: Any = None) -> list[Any]:
    """Wait until all of `ranks` have come to do `what`. Returns the `value` of each, which is plain JSON data."""
    ranks = [*map(int, ranks)]
    calls = _calls(ranks, what, value)
    while any(call[1] == _OFFER for call in calls):  # declined, so that rank will say what it comes for
        calls = _calls(ranks, what, value)
    if any(call[:2] != [ranks, what] for call in calls):
        doings = "; ".join(f"rank {each} calls {call[1]} among {call[0]}" for each, call in zip(ranks, calls))
        raise CollectiveError(f"The ranks are out of step: {doings}.")
    return [call[2] for call in calls]


def say_ended(how: str) -> bool:
    """Tell the others that this rank makes no more collectives. False if they had been told."""
    global _own_ending
    if _own_ending is not None:
        return False
    _own_ending = how
    _tell(_links, how)
    return True


def wait_for_endings(seconds: float) -> None:
    _listen_until(lambda: all(map(_has_ended, _links)), seconds)


def wait_for_exits() -> None:
    _listen_until(lambda: all(each.is_closed for each in _links.values()), math.inf)


def hold_until_exit() -> None:
    while _links:
        _links.popitem()[1].connection.detach()


def _drop() -> None:
    """A child's copies would keep the connections open after the rank had ended."""
    for link in _links.values():
        link.connection.close()
    _links.clear()


forks.in_child(_drop)
