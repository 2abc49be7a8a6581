"""Starts the script's processes, each in a mirror of its own, and leaves nothing of them behind."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..._core.base import settings
from . import probe
from .probe.mirror import Mirror
from .probe.start import Order

_TAIL_BYTES = 8192
# A process has this long to notice that it is no longer needed.
_GRACE_SECONDS = 5.0


class Outcome(NamedTuple):
    # None if it was still running when it was no longer needed.
    status: int | None
    seconds: float
    note: dict[str, Any]
    errors: str


def _shared_folders() -> list[str]:
    """Where writes go through: devices, and the caches of downloads and of compiled programs."""
    chosen = map(os.environ.get, ("XDG_CACHE_HOME", "PADDLE_HOME", "HF_HOME"))
    folders = ("/dev", "/proc", "/sys", os.path.expanduser("~/.cache"), settings.cache_folder, *chosen)
    real = [Path(each).resolve() for each in folders if each]
    return [str(each) for each in real if not Path.cwd().is_relative_to(each)]


def _environment(is_real: bool, temporary: str) -> dict[str, str]:
    paths = [os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    if is_real:
        paths = [each for each in paths if not os.path.isfile(os.path.join(each, "paddle.py"))]
    own = {"PYTHONPATH": os.pathsep.join(paths), "TMPDIR": temporary, "PADDLE_JAX_REAL_PADDLE": "1"}
    # The two share a GPU, if there is one, and must walk through sets in one order.
    usual = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
    return usual | dict(os.environ) | own | {"PADDLE_JAX_CACHE_DIR": str(settings.cache_folder)}


class _Process:
    def __init__(self, python: str, order: Order, folder: str, temporary: str) -> None:
        self._order, self._tail, self._start = order, b"", time.perf_counter()
        self._process = subprocess.Popen(
            [python, os.path.join(os.path.dirname(probe.__file__), "__main__.py"), json.dumps(order)],
            cwd=folder,
            env=_environment(order.is_real, temporary) | {"PWD": folder},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            pass_fds=() if order.pipe is None else (order.pipe,),
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._keep_tail, daemon=True)
        self._reader.start()

    def _keep_tail(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                self._tail = (self._tail + chunk)[-_TAIL_BYTES:]

    def end(self) -> None:
        """With its workers. Paddle is first given the chance to free their shared memory."""
        self._process.send_signal(signal.SIGINT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def outcome(self, patience: float | None = None) -> Outcome:
        status = None
        with contextlib.suppress(subprocess.TimeoutExpired):
            status = self._process.wait(patience)
        seconds, note = time.perf_counter() - self._start, {}
        self.end()
        self._reader.join(1)
        with contextlib.suppress(OSError, ValueError):
            note = json.loads(Path(self._order.note).read_text(encoding="utf-8"))
        return Outcome(status, seconds, note, self._tail.decode(errors="replace").replace(self._order.root, ""))


@contextlib.contextmanager
def _cleaning_up_when_terminated() -> Iterator[None]:
    numbers = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    before = {each: signal.signal(each, lambda number, _: sys.exit(128 + number)) for each in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class Job(NamedTuple):
    command: list[str]
    real_python: str
    steps: int | None
    tolerance: float

    @contextlib.contextmanager
    def _started(self, is_real: bool, pipe: int | None = None) -> Iterator[_Process]:
        with _cleaning_up_when_terminated(), tempfile.TemporaryDirectory(prefix="paddle-jax-") as made:
            scratch = os.path.realpath(made)
            root, note, temporary = (os.path.join(scratch, name) for name in ("root", "note.json", "tmp"))
            os.mkdir(temporary)
            shared = [*_shared_folders(), temporary]
            order = Order(self.command, is_real, root, shared, note, self.steps, self.tolerance, pipe)
            folder = Mirror(root, shared).make(os.getcwd())
            process = _Process(self.real_python if is_real else sys.executable, order, folder, temporary)
            try:
                if pipe is not None:
                    os.close(pipe)
                yield process
            finally:
                process.end()

    def alone(self, is_real: bool) -> Outcome:
        with self._started(is_real) as process:
            return process.outcome()

    def in_step(self) -> tuple[Outcome, Outcome]:
        """Real Paddle's outcome and ours. What it sends passes through a pipe, so nothing piles up."""
        receiving, sending = os.pipe()
        with self._started(True, sending) as leader, self._started(False, receiving) as follower:
            ours = follower.outcome()
            return leader.outcome(_GRACE_SECONDS), ours
