"""Named stopwatches that wait for pending work before they read the clock."""

from __future__ import annotations

import time
from collections.abc import Iterable

from ...._core.runtime.tape import synchronize
from .log_util import logger

__all__ = ["Timers", "get_timers", "is_timer_initialized", "set_timers"]


def _now() -> float:
    synchronize()
    return time.perf_counter()


class _Timer:
    started_: bool

    def __init__(self, name: str) -> None:
        self.name, self.start_time = name, 0.0
        self.reset()

    def start(self) -> None:
        if self.started_:
            raise AssertionError(f"The timer {self.name!r} is already running.")
        self.start_time, self.started_ = _now(), True

    def stop(self) -> None:
        if not self.started_:
            raise AssertionError(f"The timer {self.name!r} is not running.")
        self.elapsed_ += _now() - self.start_time
        self.started_ = False

    def reset(self) -> None:
        self.elapsed_, self.started_ = 0.0, False

    def elapsed(self, reset: bool = True) -> float:
        """The seconds so far. A running timer keeps running."""
        if was_running := self.started_:
            self.stop()
        seconds = self.elapsed_
        if reset:
            self.reset()
        if was_running:
            self.start()
        return seconds


_GPUEventTimer = _Timer


class Timers:
    def __init__(self) -> None:
        self.timers: dict[str, _Timer] = {}

    def __call__(self, name: str, use_event: bool = False) -> _Timer:
        return self.timers.setdefault(name, _Timer(name))

    def log(self, names: Iterable[str], normalizer: float = 1.0, reset: bool = True) -> None:
        shown = (f"{name}: {self.timers[name].elapsed(reset) * 1000 / normalizer:.2f}" for name in names)
        logger.info(" | ".join(["time (ms)", *shown]))


_GLOBAL_TIMERS: Timers | None = None


def is_timer_initialized() -> bool:
    return _GLOBAL_TIMERS is not None


def set_timers() -> None:
    global _GLOBAL_TIMERS
    if _GLOBAL_TIMERS is not None:
        raise AssertionError("The timers exist already.")
    _GLOBAL_TIMERS = Timers()


def get_timers() -> Timers:
    if _GLOBAL_TIMERS is None:
        raise AssertionError("There are no timers yet; call set_timers() first.")
    return _GLOBAL_TIMERS
