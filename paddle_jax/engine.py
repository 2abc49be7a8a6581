"""Controls for the engine behind eager code. Paddle has no counterpart; see docs/engine.md."""

import dataclasses

from ._core.base.settings import get_mode, set_mode, using_cpu_amp, using_mode
from ._core.runtime import policy, scheduler
from ._core.runtime.scheduler import Stats
from ._core.runtime.tape import synchronize

__all__ = [
    "Stats",
    "get_mode",
    "set_mode",
    "stats",
    "synchronize",
    "using_cpu_amp",
    "using_mode",
    "wait_for_compiler",
]


def stats() -> Stats:
    """How many graphs this process has interpreted, compiled, loaded from disk and run compiled."""
    return dataclasses.replace(scheduler.stats)


def wait_for_compiler() -> None:
    """Return once the background compile, if there is one, has finished."""
    policy.compiler.wait()
