"""Tells from a thread's stack what it is doing, and for which of the user's lines. The engine needs no hooks."""

from __future__ import annotations

import enum
import functools
import os
import sys
from types import FrameType
from typing import NamedTuple

from .._core.base.callers import PACKAGE


class Activity(enum.Enum):
    PYTHON = "your Python"
    LOADING = "data loading"
    RECORDING = "recording"
    TRACING = "tracing"
    INTERPRETING = "interpreting"
    COMPILING = "compiling"
    KERNELS = "kernels"
    CHECKPOINTS = "checkpoints"
    IMPORTING = "importing"
    # All that is known without samples.
    FLUSHES = "flushes"
    UNKNOWN = "outside flushes"


class Entry(NamedTuple):
    activity: Activity
    path: str
    line: int


# Of the frames under the user's, the one that is highest here decides. A mark is the start of a path in this
# package, and then of a function's qualified name. Whatever has no mark is recording.
MARKS = {
    Activity.COMPILING: (
        "_core/backends/xla/compiler.py",
        "_core/backends/xla/disk_cache.py",
        "_core/backends/xla/fingerprint.py",
        "_core/backends/xla/executable.py:build",
        "_core/backends/xla/executable.py:recall",
        "_core/backends/xla/stepwise.py:_compile",
        "_core/runtime/policy.py:_Compiler.",
        "_core/runtime/policy.py:Candidate.decide",
    ),
    Activity.TRACING: (
        "_core/ir/kernel.py:_trace",
        "_core/ir/kernel.py:build",
        "_core/ir/templates.py:build",
    ),
    Activity.KERNELS: (
        "_core/backends/xla/executable.py:Executable.__call__",
        "_core/runtime/tape.py:Tape.wait",
        "_core/base/meshes.py:to_host",
    ),
    Activity.INTERPRETING: (
        "_core/backends/host/",
        "_core/backends/numpy.py",
        "_core/dispatch/op.py:Op.run_large",
        "_core/runtime/scheduler.py:Job.interpret",
    ),
    Activity.CHECKPOINTS: ("checkpoint/",),
}
# These only wait for the device, unless they have called something.
WAITS = ("_core/ir/value.py:Value.on_host", "_core/runtime/tape.py:Tape._execute")
# Whatever runs under these is data loading, the user's dataset included.
LOADERS = ("io/_loader.py:_Pass.", "io/_loader.py:DataLoader.__iter__")
# Their time counts for whoever called them.
_HELPERS = sys.stdlib_module_names | {
    "PIL", "_paddle_compat", "absl", "etils", "filelock", "flax", "jax", "jaxlib", "ml_dtypes", "numpy", "onnx",
    "opt_einsum", "orbax", "paddle", "pallas_kernels", "scipy", "tensorstore", "threadpoolctl",
}  # fmt: skip
_ORDER = [Activity.IMPORTING, *MARKS, Activity.RECORDING, Activity.PYTHON]


class _Role(NamedTuple):
    is_users: bool = False
    loads: bool = False
    waits: bool = False
    activity: Activity = Activity.PYTHON


@functools.lru_cache(maxsize=8192)
def _role(path: str, function: str, module: str) -> _Role:
    if not path.startswith(PACKAGE):
        if path.startswith("<frozen importlib"):
            return _Role(activity=Activity.IMPORTING)
        if module.startswith("onnxruntime"):
            return _Role(activity=Activity.KERNELS)
        return _Role(is_users=module.partition(".")[0] not in _HELPERS)
    name = f"{path.removeprefix(PACKAGE).replace(os.sep, '/')}:{function}"
    activity = next((each for each, marks in MARKS.items() if name.startswith(marks)), Activity.RECORDING)
    return _Role(False, name.startswith(LOADERS), name in WAITS, activity)


def _role_of(frame: FrameType) -> _Role:
    return _role(frame.f_code.co_filename, frame.f_code.co_qualname, str(frame.f_globals.get("__name__")))


def entry_for(innermost: FrameType) -> Entry:
    activities = {Activity.KERNELS if _role_of(innermost).waits else Activity.PYTHON}
    frame: FrameType | None = innermost
    users, loads = None, False
    while frame is not None:
        role = _role_of(frame)
        loads |= role.loads
        if role.activity is Activity.IMPORTING and users is not None and "-packages" in users.f_code.co_filename:
            users = None  # a library as it loads
        if users is None:
            activities.add(role.activity)
            users = frame if role.is_users else None
        frame = frame.f_back
    activity = Activity.LOADING if loads else min(activities, key=_ORDER.index)
    if users is None:
        return Entry(activity, "", 0)
    return Entry(activity, users.f_code.co_filename, users.f_lineno or users.f_code.co_firstlineno)
