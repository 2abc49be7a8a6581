"""Keeps XLA's worker threads from pushing Python off its core."""

import contextlib
import functools
import os
from pathlib import Path

from . import settings


@functools.cache
def tune() -> None:
    """Linux lets a thread that wakes preempt the one that woke it, unless it is marked as batch work.

    Python would then stand still behind the step that it has just handed over. The workers keep their priority.
    """
    if not settings.tune_threads or not hasattr(os, "SCHED_BATCH"):
        return
    for name in Path("/proc/self/task").glob("*/comm"):
        thread = int(name.parent.name)
        with contextlib.suppress(OSError):
            if b"XLAEigen" in name.read_bytes() and os.sched_getscheduler(thread) == os.SCHED_OTHER:
                os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
