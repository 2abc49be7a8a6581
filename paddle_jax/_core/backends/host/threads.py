"""Shares pieces of NumPy work among the cores.

BLAS's own threads spin for a while after each product, and would take the cores from whatever comes next. So its
count of threads only says how many to use here, and each piece runs BLAS on one.
"""

from __future__ import annotations

import _thread
import collections
import contextlib
import ctypes
import gc
import itertools
import math
import queue
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

from ...base import blas, forks, machine, settings
from ...ir.value import quietly

Piece = TypeVar("Piece")
Block: TypeAlias = tuple[Any, ...]

# Each piece needs the interpreter's lock now and then, so more would only wait for it.
_MOST_THREADS = 16


class _Job:
    def __init__(self, function: Callable[[Any], Any], pieces: Sequence[Any]) -> None:
        self.function: Any = function
        self.pending = collections.deque(enumerate(pieces))
        self.results: list[Any] = [None] * len(pieces)
        self.errors: list[Exception] = []

    def work(self) -> None:
        function, results = self.function, self.results
        while True:
            try:
                position, piece = self.pending.popleft()
            except IndexError:
                return
            results[position] = function(piece)

    def assist(self, lock: _thread.LockType) -> None:
        with lock:
            try:
                quietly(self.work)
            except Exception as error:
                self.errors.append(error)


_requests: queue.SimpleQueue[tuple[_Job, _thread.LockType]] = queue.SimpleQueue()
_helpers: list[int] = []
# How often the helpers of `native/jit.py` look for more work before they sleep, and leave their cores to these.
native_patience = ctypes.c_int64()


def _serve() -> None:
    while True:
        _Job.assist(*_requests.get())


def count() -> int:
    return 1 if settings.forked else min(blas.threads(), _MOST_THREADS)


def most() -> int:
    """What `count` may come to. Work that is cut for so many is cut alike whatever else runs."""
    return min(machine.cores(), _MOST_THREADS)


def _share(job: _Job, helpers: int) -> None:
    """The caller works too, and waits for no helper that has not begun."""
    if helpers:
        native_patience.value = 0
    with contextlib.suppress(RuntimeError):  # Python is exiting, or the system has no thread to give
        while len(_helpers) < helpers:
            _helpers.append(_thread.start_new_thread(_serve, ()))
    locks = [_thread.allocate_lock() for _ in _helpers[:helpers]]
    for lock in locks:
        _requests.put((job, lock))
    job.work()
    for lock in locks:
        with lock:
            pass
    if job.errors:
        raise job.errors.pop()


def each(function: Callable[[Piece], Any], pieces: Sequence[Piece], threads: int = _MOST_THREADS) -> list[Any]:
    """`function` of each piece, on up to `threads` threads. It may write only to arrays made for this call."""
    job, helpers = _Job(function, pieces), min(count(), threads, len(pieces)) - 1
    # A finalizer that read a tensor in a helper would wait for the tape, whose holder waits for the helper.
    collects = gc.isenabled()
    try:
        try:
            if collects:
                gc.disable()
            blas.with_threads(blas.just_one, _share, job, max(helpers, 0))
            return job.results
        finally:
            job.pending.clear()
            job.function, job.results = None, []
            if collects:
                gc.enable()
    finally:  # again, in case a signal's handler raised just there
        if collects:
            gc.enable()


def blocks(shape: Sequence[int], limit: int) -> list[Block]:
    """Indices that cut `shape` into runs of at most `limit` elements: some integers, then one slice."""
    axis, inner = len(shape) - 1, 1
    while axis and inner * shape[axis] <= limit:
        axis, inner = axis - 1, inner * shape[axis]
    size = shape[axis]
    length = math.ceil(size / math.ceil(size / max(limit // inner, 1)))
    cuts = [slice(start, min(start + length, size)) for start in range(0, size, length)]
    return list(itertools.product(*map(range, shape[:axis]), cuts))


def _after_fork() -> None:
    global _requests
    _requests = queue.SimpleQueue()
    _helpers.clear()


forks.in_child(_after_fork)
