"""Streams and events. The tape runs all work in program order, which satisfies every wait between streams."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Iterator
from typing import Any

from .._core import place
from .._core.place import Place
from .._core.runtime import tape


def to_place(device: Any = None) -> Place:
    """A Place from a Place, a string, the number of a device of the current kind, or None for the current one."""
    if device is None:
        return place.current_place()
    return place.as_place(f"{place.platform()}:{device}" if isinstance(device, int) else device)


def synchronize(device: Any = None) -> None:
    """Run everything that is pending and wait for it.

    Call it before reading a clock, on a CPU too, since ops may be deferred.

    Args:
        device: Not used: it waits for all of them.

    Example:
        >>> paddle.device.synchronize()
    """
    tape.synchronize()


class _Waitable:
    def synchronize(self) -> None:
        tape.synchronize()

    def query(self) -> bool:
        """Whether the work so far is done. Nothing starts until it is asked for, so this finishes it."""
        self.synchronize()
        return True


class Event(_Waitable):
    """A point in the program. With `enable_timing`, recording it waits for the work before it."""

    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        if interprocess:
            raise NotImplementedError("An Event cannot be shared by processes; use paddle.distributed.barrier().")
        self.device, self.enable_timing = place.current_place(), enable_timing
        self._time: float | None = None

    def record(self, stream: Stream | None = None) -> None:
        if self.enable_timing:
            tape.synchronize()
            self._time = time.perf_counter()

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to `end_event`."""
        if self._time is None or end_event._time is None:
            raise RuntimeError("elapsed_time needs two recorded events that have enable_timing=True.")
        return (end_event._time - self._time) * 1000


class Stream(_Waitable):
    """A queue of work on a device. All streams share the one queue, so none overlaps another."""

    def __init__(self, device: Any = None, priority: int = 2, stream_base: Stream | None = None) -> None:
        if not isinstance(stream_base, Stream | None):
            raise TypeError(f"stream_base must be a Stream, got {type(stream_base).__name__}.")
        self.device: Place = to_place(device) if stream_base is None else stream_base.device
        self.place, self.priority = self.device, priority

    @property
    def stream_base(self) -> Stream:
        return self

    def wait_event(self, event: Event) -> None:
        """Later work already runs after `event`."""

    def wait_stream(self, stream: Stream) -> None:
        """Later work already runs after that of `stream`."""

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event

    def __repr__(self) -> str:
        return f"<paddle.device.Stream device={self.device}>"


class _Current(threading.local):
    def __init__(self) -> None:
        self.streams: dict[Place, Stream] = {}


_current = _Current()


def current_stream(device: Any = None) -> Stream:
    where = to_place(device)
    return _current.streams.setdefault(where, Stream(where))


def set_stream(stream: Stream) -> Stream:
    """Make `stream` the current one of its device; returns the one before."""
    if not isinstance(stream, Stream):
        raise TypeError(f"Expected a Stream, got {type(stream).__name__}.")
    before, _current.streams[stream.device] = current_stream(stream.device), stream
    return before


@contextlib.contextmanager
def stream_guard(stream: Stream | None = None) -> Iterator[None]:
    """Make `stream`, unless it is None, the current one inside a `with` block."""
    before = None if stream is None else set_stream(stream)
    try:
        yield
    finally:
        if before is not None:
            set_stream(before)
