"""Keeps signals off XLA's worker threads, and those threads from pushing Python off its core."""

import contextlib
import functools
import os
import signal
from pathlib import Path

from jax.extend.backend import backends

from . import interrupts, settings

# A thread raises these in itself, and `faulthandler` must still report them.
_FAULTS = ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGABRT", "SIGTRAP", "SIGSYS")


@functools.cache
def start() -> None:
    """Start JAX's back ends with signals blocked, which their threads inherit.

    In a float32 product that sums over hundreds of terms, XLA's oneDNN kernel points the stack at the start of
    a heap block. The frame of a signal that is handled there overwrites whatever lies below that block.
    """
    if not hasattr(signal, "pthread_sigmask"):
        return
    with interrupts.HeldSignals():
        blocked = signal.valid_signals() - {getattr(signal, name) for name in _FAULTS}
        before = signal.pthread_sigmask(signal.SIG_BLOCK, blocked)
        try:
            backends()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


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
