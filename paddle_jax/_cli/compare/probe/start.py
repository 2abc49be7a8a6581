"""Runs the script as an `Order` says, and leaves a note of how that went."""

from __future__ import annotations

import importlib
import json
import os
import random
import runpy
import sys
import time
import traceback
from typing import Any, NamedTuple, NoReturn

from . import wrapping
from .mirror import Mirror


class Order(NamedTuple):
    command: list[str]
    is_real: bool
    # The root of the run's mirror, and the folders that all runs share.
    root: str
    shared: list[str]
    note: str
    steps: int | None
    tolerance: float
    # This side's end of the pipe; None in a run that is only timed.
    pipe: int | None


class _Run:
    def __init__(self, order: Order) -> None:
        self.order, self._open, self._stops = order, open, 0
        self.note: dict[str, Any] = {}

    def leave_note(self) -> None:
        with self._open(self.order.note, "w", encoding="utf-8") as file:
            json.dump(self.note, file)

    def stop(self) -> NoReturn:
        """End the script, and if it has caught that before, the process."""
        self._stops += 1
        self.leave_note()
        if self._stops > 1:
            os._exit(0)
        raise SystemExit(0)

    def limit_steps(self, paddle: Any, limit: int) -> None:
        counts = {"updates": 0, "batches": 0}

        def count(kind: str, most: int, result: Any) -> Any:
            counts[kind] += 1
            if counts[kind] > most:
                self.note["was_cut_short"] = True
                self.stop()
            return result

        wrapping.updates(paddle, lambda call, *args, **kwargs: count("updates", limit - 1, call(*args, **kwargs)))
        wrapping.batches(paddle, lambda call, loader: count("batches", limit, call(loader)))

    def load_paddle(self) -> Any:
        start = time.perf_counter()
        if not self.order.is_real:
            importlib.import_module("_paddle_compat").install()
        try:
            paddle = importlib.import_module("paddle")
        except ImportError as error:
            sys.exit(f"{sys.executable} cannot import Paddle: {error}")
        if self.order.is_real and "paddle_jax" in sys.modules:
            sys.exit(f"In {sys.executable}, `import paddle` gives paddle_jax. Name one that has real Paddle.")
        self.note.update(version=paddle.__version__, import_seconds=time.perf_counter() - start)
        self.leave_note()
        return paddle

    def side(self, paddle: Any, pipe: int) -> Any:
        os.register_at_fork(after_in_child=lambda: os.dup2(os.open(os.devnull, os.O_RDWR), pipe))
        os.set_inheritable(pipe, False)
        if self.order.is_real:
            return importlib.import_module(".leader", __package__).Leader(pipe, self.stop)
        follower = importlib.import_module(".follower", __package__)
        return follower.Follower(paddle, pipe, self.stop, self.order.tolerance, self.note)

    def script(self) -> None:
        if not self.order.is_real:
            return importlib.import_module("paddle_jax.__main__").main(self.order.command)
        sys.argv = self.order.command
        sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
        runpy.run_path(sys.argv[0], run_name="__main__")


def _print_without_our_frames(kind: Any, error: Any, trace: Any) -> None:
    frames = [
        each
        for each in traceback.extract_tb(trace)
        if not each.filename.startswith(os.path.dirname(__file__))
        and not each.filename.endswith(("runpy.py", "<frozen runpy>", os.path.join("paddle_jax", "__main__.py")))
    ]
    print(*traceback.format_list(frames), *traceback.format_exception_only(kind, error), sep="", file=sys.stderr)


def main(text: str) -> None:
    run, process = _Run(Order(*json.loads(text))), os.getpid()
    order, side = run.order, None
    mirror = Mirror(order.root, order.shared)
    mirror.redirect_python()
    paddle = run.load_paddle()
    if order.is_real:
        mirror.redirect_paddle(paddle)
    if order.pipe is not None:
        side = run.side(paddle, order.pipe)
        importlib.import_module(".watcher", __package__).Watcher(paddle, side).install()
    if order.steps:
        run.limit_steps(paddle, order.steps)
    # A script without seeds should still do the same work in all four runs.
    random.seed(0)
    importlib.import_module("numpy").random.seed(0)
    sys.excepthook = _print_without_our_frames
    try:
        run.script()
        if side is not None:
            side.finish()
    finally:
        if os.getpid() == process:
            run.leave_note()
            if not order.is_real and side is None:
                paddle.engine.synchronize()
