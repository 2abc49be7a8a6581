"""What runs in a worker process. It answers each request with exactly one reply, in order."""

import contextlib
import enum
import os
import pickle
import queue
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from .._core.base import settings
from .._core.random import default_generator
from . import _transport
from ._batches import Fetcher

_PARENT_CHECK_SECONDS = 0.25


class Request(enum.Enum):
    """Requests other than indices: the first or next batch of a stream, and the end."""

    FIRST = enum.auto()
    NEXT = enum.auto()
    STOP = enum.auto()


class Reply(enum.Enum):
    BATCH = enum.auto()
    EXHAUSTED = enum.auto()
    FAILED = enum.auto()


@dataclass(frozen=True)
class WorkerInfo:
    """`dataset` is this worker's own copy. `seed` is the same in all workers; each adds its `id` to it."""

    id: int
    num_workers: int
    dataset: Any
    seed: int


_info: WorkerInfo | None = None


def get_worker_info() -> WorkerInfo | None:
    """The DataLoader worker that this code runs in, or None in the main process."""
    return _info


def _seed(info: WorkerInfo) -> None:
    random.seed(info.seed + info.id)
    default_generator.manual_seed(info.seed + info.id)
    # Python and NumPy use the same algorithm, so equal seeds would give them equal streams.
    high, low = divmod(info.seed, 1 << 32)
    np.random.seed(np.random.SeedSequence([info.id, low, high, 0]).generate_state(4))


def _listen(connection: Connection, requests: queue.SimpleQueue, parent: int) -> None:
    """Keeps the parent from blocking on a full socket, and ends even a stuck worker when the parent is gone."""
    try:
        while os.getppid() == parent:
            if connection.poll(_PARENT_CHECK_SECONDS):
                requests.put(connection.recv())
    except (EOFError, OSError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _failure(error: BaseException) -> tuple[Reply, Any]:
    kind: type[BaseException] = type(error)
    try:
        pickle.dumps(kind)
    except Exception:
        kind = next(each for each in kind.__mro__ if each.__module__ == "builtins")
    return Reply.FAILED, (kind, "".join(traceback.format_exception(error)))


def _flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError, ValueError, OSError):
            stream.flush()


def parents_signals() -> list[int]:
    """What a terminal or a scheduler sends to a whole job. Where the main process handles one, it alone does.

    A worker that died would end the run before it could save, and one that ran the handler would save old weights.
    """
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2]


def serve(
    connection: Connection,
    parent: int,
    info: WorkerInfo,
    fetcher: Fetcher,
    initialize: Callable[[int], Any] | None,
    shared_memory: bool,
) -> None:
    global _info
    _info = info
    settings.forked = True  # even if JAX has not started yet: a worker must not claim a device
    for number in parents_signals():
        if number == signal.SIGINT or callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, parents_signals())
    requests: queue.SimpleQueue = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(connection, requests, parent), daemon=True).start()
    _seed(info)
    stream: Iterator[Any] = iter(())
    while (request := requests.get()) is not Request.STOP:
        try:
            if initialize is not None:
                initialize(info.id)
                initialize = None
            if request is Request.FIRST:
                stream = fetcher.stream()
            batch = next(stream, Reply.EXHAUSTED) if isinstance(request, Request) else fetcher.at(request)
            _flush_output()
            reply = (Reply.EXHAUSTED, None) if batch is Reply.EXHAUSTED else (Reply.BATCH, batch)
            _transport.send(connection, reply, shared_memory)
        except Exception as error:
            with contextlib.suppress(OSError):  # the parent has gone
                _transport.send(connection, _failure(error), shared_memory=False)
