"""`spawn`: a job on this host whose ranks each call a function."""

from __future__ import annotations

import atexit
import contextlib
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing.reduction import ForkingPickler
from typing import Any

import jax

from .._core import place
from . import _addresses, _job
from ._supervisor import Layout, Rank, Supervisor, assign_gpus, gpus_for, stopping_on

_OPTIONS = ("start_method", "gpus", "ips", "backend", "print_config")


class _Parcel:
    """Pickles a call while its process starts, as queues and locks require, and keeps the bytes.

    A rank joins the job while it imports the main module, before it reads its arguments. Sent the usual way,
    large ones would block the parent before it had started the ranks that this one waits for.
    """

    def __init__(self, call: tuple[Any, ...]) -> None:
        self.call = call
        self.data: bytes | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        self.data = bytes(ForkingPickler.dumps(self.call))
        return _Parcel, ((),)


def _run_rank(parcel: _Parcel, connection: Any, variables: Mapping[str, str], lifeline: Any) -> None:
    os.setsid()
    if lifeline is not None:
        lifeline.close()
    try:
        if parcel.call:  # forked
            os.environ.update(variables)
            if "JAX_PLATFORMS" in variables:
                jax.config.update("jax_platforms", variables["JAX_PLATFORMS"])
        _job.join()
        function, args = parcel.call or pickle.loads(connection.recv_bytes())
        try:
            result = function(*args)
        except SystemExit as request:
            if request.code:
                raise
            result = None
        _job.settle()
        connection.send_bytes(pickle.dumps((True, pickle.dumps(result))))
    except BaseException as error:
        connection.send_bytes(pickle.dumps((False, traceback.format_exc())))
        asked, status = error.code if isinstance(error, SystemExit) else None, _job.fail_with(error)
        sys.exit(asked if isinstance(asked, int) else status)
    if parcel.call:  # a forked process runs no exit handlers
        _job.leave()


class _Results(queue.SimpleQueue[Any]):
    """Unpickles in the thread that asks, since that may make tensors."""

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        return pickle.loads(super().get(block, timeout))

    def get_nowait(self) -> Any:
        return self.get(False)


class MultiprocessContext:
    """A spawned job. `return_queues[i]` gets what rank i returned, and `error_queues[i]` its traceback."""

    def __init__(self) -> None:
        self.processes: list[Any] = []
        self.return_queues: list[_Results] = []
        self.error_queues: list[queue.SimpleQueue[str]] = []
        self._supervisor = Supervisor()
        self._couriers: list[threading.Thread] = []

    def _add(self, process: Any, parcel: _Parcel, connection: Any) -> None:
        self._supervisor.add(Rank(len(self.processes), process.pid, lambda: process.exitcode))
        self.processes.append(process)
        self.return_queues.append(_Results())
        self.error_queues.append(queue.SimpleQueue())
        self._couriers.append(
            threading.Thread(target=self._carry, args=(len(self._couriers), parcel, connection), daemon=True)
        )

    def _carry(self, rank: int, parcel: _Parcel, connection: Any) -> None:
        with contextlib.suppress(OSError, EOFError), connection:
            if parcel.data is not None:
                connection.send_bytes(parcel.data)
            succeeded, content = pickle.loads(connection.recv_bytes())
            (self.return_queues if succeeded else self.error_queues)[rank].put(content)

    def join(self, timeout: float | None = None) -> bool:
        """Whether all ranks have ended. If one failed, this ends the others and raises with its traceback."""
        # A handler that the program set itself stays in charge.
        fatal = [signal.SIGTERM] if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL else []
        with stopping_on(fatal):
            try:
                failure = self._supervisor.watch(timeout)
            except BaseException as error:
                self._supervisor.stop(error)
                raise
        if failure is None and self._supervisor.is_running:
            return False
        self._supervisor.stop()
        atexit.unregister(self.join)
        for courier in self._couriers:
            courier.join()
        if failure is None:
            return True
        errors = self.error_queues[failure.rank]
        raise RuntimeError(f"{failure}." + ("" if errors.empty() else f"\n\n{errors.get()}"))


@contextlib.contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    """multiprocessing can give a process no environment but the present one."""
    before = dict(os.environ)

    def switch(target: Mapping[str, str]) -> None:
        for name in os.environ.keys() - target.keys():
            del os.environ[name]
        os.environ.update(target)

    switch(variables)
    try:
        yield
    finally:
        switch(before)


def _layout(nprocs: int, options: Mapping[str, Any]) -> Layout:
    if unknown := sorted(options.keys() - _OPTIONS):
        raise ValueError(f"`spawn` has no option {unknown[0]!r}; it takes {', '.join(_OPTIONS)}")
    hosts = (options.get("ips") or _addresses.LOOPBACK).split(",")
    if len(hosts) > 1:
        raise ValueError("`spawn` runs on one host; use `python -m paddle.distributed.launch --ips` for several")
    visible = gpus_for(options.get("backend"))
    if nprocs == -1 and not visible and not options.get("gpus"):
        nprocs = os.cpu_count() or 1
    return Layout.on_loopback(assign_gpus(options.get("gpus"), None if nprocs == -1 else nprocs, visible))


def spawn(
    func: Callable[..., Any],
    args: Sequence[Any] = (),
    nprocs: int = -1,
    join: bool = True,
    daemon: bool = False,
    **options: Any,
) -> MultiprocessContext:
    """Call `func(*args)` in `nprocs` processes that form a job; by default one for each GPU, or else CPU."""
    layout, method = _layout(nprocs, options), options.get("start_method") or "spawn"
    # A fork server would give every rank the first one's variables.
    starter: Any = multiprocessing.get_context("spawn" if method == "forkserver" else method)
    if method == "fork" and place.has_started():
        raise RuntimeError(
            "JAX has started in this process, and would hang in a fork of it. Use start_method='spawn'."
        )
    context = MultiprocessContext()
    try:
        for local in range(len(layout.gpus)):
            variables, parcel = layout.environment(local, os.environ), _Parcel((func, tuple(args)))
            if options.get("print_config"):
                print({name: each for name, each in variables.items() if name.startswith(("PADDLE_", "FLAGS_"))})
            ours, theirs = starter.Pipe()
            lifeline = context._supervisor.lifeline if method == "fork" else None
            process = starter.Process(target=_run_rank, args=(parcel, theirs, variables, lifeline), daemon=daemon)
            with _environment(variables), theirs:
                process.start()
            context._add(process, parcel, ours)
    except BaseException:
        context._supervisor.stop()
        raise
    for courier in context._couriers:
        courier.start()
    if join:
        context.join()
    elif not daemon:
        atexit.register(context.join)
    return context
