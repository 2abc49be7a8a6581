"""The main process's side of the workers: starting them, taking their batches in order, and ending them."""

import collections
import contextlib
import itertools
import math
import multiprocessing
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, wait
from multiprocessing.util import Finalize
from typing import Any, NamedTuple

import numpy as np

from .._core.runtime import tape
from . import _transport
from ._batches import Fetcher, as_tensors
from ._worker import Reply, Request, WorkerInfo, parents_signals, serve

_LIVENESS_CHECK_SECONDS = 0.5
_EXIT_GRACE_SECONDS = 2.0


class WorkerError(SystemError):
    """Loading failed in a worker. Paddle reports that as a SystemError."""

    def __str__(self) -> str:
        return str(self.args[0])


def _worker_error(kind: type[BaseException], message: str) -> WorkerError:
    """An error that is also caught as `kind`, where Python allows that."""
    members = {"__init__": Exception.__init__, "__str__": WorkerError.__str__, "__module__": __package__}
    members["__reduce__"] = lambda _: (_worker_error, (kind, message))
    if issubclass(kind, StopIteration | SyntaxError):  # they would end the loop quietly, or hide the message
        return WorkerError(message)
    try:
        return type(kind.__name__, (WorkerError, kind), members)(message)
    except Exception:
        return WorkerError(message)


class _Worker(NamedTuple):
    id: int
    process: Any
    connection: Connection


def _end(workers: list[_Worker], awaited: collections.deque[_Worker]) -> None:
    """Idle workers leave by themselves. Busy ones, whose batches nobody wants, are killed."""
    try:
        idle = [worker for worker in workers if worker not in awaited]
        for worker in idle:
            with contextlib.suppress(OSError):
                worker.connection.send(Request.STOP)
        deadline = time.monotonic() + _EXIT_GRACE_SECONDS
        for worker in idle:
            worker.process.join(max(deadline - time.monotonic(), 0))
    finally:
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.process.join()
            worker.connection.close()


class WorkerPool:
    """Forked workers that take requests in turn. They end with `close`, or when the pool is collected."""

    def __init__(
        self,
        fetcher: Fetcher,
        count: int,
        initialize: Callable[[int], Any] | None,
        shared_memory: bool,
        timeout: float,
    ) -> None:
        self._timeout = timeout
        # A batch that has arrived, in a list since it may be None itself.
        self._held: list[Any] | None = None
        self._workers: list[_Worker] = []
        # The worker that owes each reply, in the order in which the replies are due.
        self._awaited: collections.deque[_Worker] = collections.deque()
        # At exit this runs before `multiprocessing` sends its children a SIGTERM, which they may ignore.
        self.close = Finalize(self, _end, (self._workers, self._awaited), exitpriority=0)
        seed = int(np.random.randint(0, sys.maxsize))
        tape.synchronize()
        with self._closing_on_error():
            for number in range(count):
                info = WorkerInfo(number, count, fetcher.dataset, seed)
                self._fork(number, (os.getpid(), info, fetcher, initialize, shared_memory))

    def _fork(self, number: int, arguments: tuple[Any, ...]) -> None:
        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs, *arguments), daemon=True)
        # These wait until the child has set itself to ignore them.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, parents_signals())
        try:
            with warnings.catch_warnings(), theirs:
                # A child runs on NumPy alone, so JAX's threads cannot block it.
                warnings.filterwarnings("ignore", r".*fork\(\)")
                process.start()
                self._workers.append(_Worker(number, process, ours))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    @property
    def is_open(self) -> bool:
        return self.close.still_active()

    @contextlib.contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._awaited.extend(self._workers)
            self.close()
            raise

    def _death(self, worker: _Worker) -> WorkerError:
        worker.process.join(_EXIT_GRACE_SECONDS)
        code = worker.process.exitcode
        cause = f"exited with code {code}" if code is None or code >= 0 else f"was killed by signal {-code}"
        return _worker_error(
            RuntimeError,
            f"DataLoader worker {worker.id} (pid {worker.process.pid}) {cause}. It may have run out of memory; "
            "num_workers=0 loads in the main process, where a crash is easier to trace.",
        )

    def _ask(self, worker: _Worker, request: Any) -> None:
        self._awaited.append(worker)
        try:
            worker.connection.send(request)
        except ConnectionError:
            raise self._death(worker) from None

    def _next_reply(self) -> tuple[_Worker, Reply, Any]:
        worker, deadline = self._awaited[0], time.monotonic() + (self._timeout or math.inf)
        watched = [worker.connection, *(each.process.sentinel for each in self._workers)]
        while worker.connection not in wait(watched, min(deadline - time.monotonic(), _LIVENESS_CHECK_SECONDS)):
            for each in self._workers:
                if not each.process.is_alive():
                    raise self._death(each)
            if time.monotonic() >= deadline:
                message = f"DataLoader worker {worker.id} gave no batch within the timeout of {self._timeout} s."
                raise _worker_error(RuntimeError, message)
        try:
            reply, content = _transport.receive(worker.connection)
        except (EOFError, ConnectionError):
            raise self._death(worker) from None
        return self._awaited.popleft(), reply, content

    def start(self, indices: Iterator[Any] | None, prefetch: int) -> None:
        """Begin a pass over `indices`, or over each worker's stream, with `prefetch` batches per worker ahead."""
        with self._closing_on_error():
            while self._awaited:  # left over from a pass that was broken off
                self._next_reply()
            if indices is None:
                indices = itertools.chain([Request.FIRST] * len(self._workers), itertools.repeat(Request.NEXT))
            self._requests, self._held = indices, None
            for worker, request in zip(self._workers * prefetch, indices):
                self._ask(worker, request)

    def _receive(self, block: bool) -> None:
        """Take replies until there is a batch or a failure to give, or the pass is over."""
        while self._held is None and self._awaited and self.is_open:
            if not block and not self._awaited[0].connection.poll():
                return
            worker, reply, content = self._next_reply()
            if reply is Reply.FAILED:
                kind, trace = content
                raise _worker_error(kind, f"DataLoader worker {worker.id} failed.\n{trace}")
            if reply is Reply.BATCH:
                for request in itertools.islice(self._requests, 1):
                    self._ask(worker, request)
                self._held = [as_tensors(content, owned=True)]

    def has_batch(self) -> bool:
        """Whether `next_batch` has one to give without waiting."""
        with self._closing_on_error():
            self._receive(block=False)
        return self._held is not None

    def next_batch(self) -> Any:
        """The next batch of the pass, or `Reply.EXHAUSTED`."""
        with self._closing_on_error():
            self._receive(block=True)
        held, self._held = self._held, None
        return Reply.EXHAUSTED if held is None else held[0]
