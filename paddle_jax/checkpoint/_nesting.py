"""Whether a save was started by a signal handler or a finalizer, in the middle of code that saving needs too."""

from __future__ import annotations

import sys
import traceback

# Their locks and their state are shared by the whole process, and cannot be entered twice.
_NOT_REENTRANT = tuple(
    f"{name}."
    for name in (
        *("_frozen_importlib", "asyncio", "concurrent", "importlib", "logging", "threading"),
        *("filelock", "jax"),
    )
)
# These lie at the bottom of every other thread's stack, and hold nothing.
_THREAD_STARTS = ("_bootstrap", "_bootstrap_inner", "run", "_worker")


def is_nested() -> bool:
    """If so, a save must start no thread, take no lock and import nothing. Saying so too often does no harm."""
    return any(
        f"{frame.f_globals.get('__name__')}.".startswith(_NOT_REENTRANT)
        and frame.f_code.co_name not in _THREAD_STARTS
        for frame, _ in traceback.walk_stack(sys._getframe())
    )
