"""Serves a model on the CPU in ONNX Runtime, whose kernels take any size without a compile.

The engine stays the judge of what is unusual: an error, a NaN or an infinity makes it run those inputs again.
"""

from __future__ import annotations

import ctypes
import importlib
import os
import weakref
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, cast

import numpy as np

from .._core import dtypes
from .._core.access import value_of
from .._core.base import allocator, forks
from .._core.base.interrupts import tolerating
from .._core.ir.value import Value, quietly
from .._core.tensor import Tensor
from ..onnx._export import serialized
from ..static._program import Operation, Program
from ._runner import Runner
from ._stepping import split

# Loading takes several copies of the weights. A larger model spends its time in products, which BLAS does as well.
MOST_WEIGHT_BYTES = 256 << 20
# The engine takes over at an op with one of these in its name. In ONNX the first two lose small numbers.
_LEFT_TO_THE_ENGINE = ("log1p", "expm1", "nms", "roi_", "array")
# This would round `1 / x * y` once.
_INEXACT_OPTIMIZERS = ["DivMulFusion"]


def library() -> ModuleType:
    """ONNX Runtime, which reports to its makers over the network unless told not to."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    return importlib.import_module("onnxruntime")


def _is_ordinary(array: np.ndarray) -> bool:
    if array.dtype.kind != "f":
        return array.size > 0
    return array.size > 0 and bool(np.isfinite(array.min()) and np.isfinite(array.max()))


def _suits(weights: Mapping[str, Tensor]) -> bool:
    arrays = [value_of(each).numpy() for each in weights.values()]
    return sum(each.nbytes for each in arrays) <= MOST_WEIGHT_BYTES and not any(
        each.dtype == dtypes.FLOAT32 and each.size and np.isnan(each.max()) for each in arrays
    )


def _parts(program: Program, is_left: Callable[[Operation], bool]) -> tuple[Program, Program | None]:
    """The ops before the first that `is_left` to the engine, and the rest if there is any."""
    position = next((i for i, op in enumerate(program.global_block().ops) if is_left(op)), None)
    parts = (program, None) if position is None else split(program, position)
    if parts is None:
        raise NotImplementedError("The rest writes to what the first part has made.")
    return parts


def _is_never_given(op: Operation) -> bool:
    return bool(op.blocks()) or any(name in op.type for name in _LEFT_TO_THE_ENGINE)


class Session:
    """Threads may share one. Each process opens its own, since a fork leaves the runtime's threads behind."""

    def __init__(self, runner: Runner, weights: Mapping[str, Tensor], threads: int) -> None:
        self._runner, self._weights, self._threads = runner, weights, threads
        self._head, self._tail = runner.program, cast(Program | None, None)
        self._session: Any = None
        self.is_refused = runner.has_state
        _sessions.add(self)

    def open(self) -> bool:
        """Whether ONNX Runtime has the model."""
        if self._session is None and not self.is_refused:
            with tolerating(Exception):  # the engine will run it, or say what is wrong with it
                self._session = self._opened()
            self.is_refused = self._session is None
            allocator.release()
        return not self.is_refused

    def _exported(self) -> bytes:
        """The model up to its first branch, loop, NMS or op that ONNX lacks."""
        program = self._runner.program
        head, tail = _parts(program, _is_never_given)
        try:
            exported = serialized(head, self._weights, folds=True)
        except NotImplementedError as error:
            named = str(error).split()
            head, tail = _parts(program, lambda op: _is_never_given(op) or op.type in named)
            exported = serialized(head, self._weights, folds=True)
        self._head, self._tail = head, tail
        return exported

    def _opened(self) -> Any:
        if not _suits(self._weights):
            return None
        from . import _onnx_passes

        model = _onnx_passes.prepared(self._exported())
        if model is None:
            return None
        runtime = library()
        allocator.tune()
        options = runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = self._threads, 4
        # Both would keep memory for each size that has come.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.force_spinning_stop", "1")  # between runs
        session = runtime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"], disabled_optimizers=_INEXACT_OPTIMIZERS
        )
        session.disable_fallback()
        session._model_bytes = None  # a copy of the weights, kept only for that fallback
        return session

    def run(self, inputs: Sequence[Value]) -> list[Value] | None:
        """Once it is open: the outputs, or None if the engine must find them."""
        arrays = {feed.name: value.numpy() for feed, value in zip(self._head.feeds, inputs)}
        fetches, results = self._head.fetches, None
        if quietly(all, map(_is_ordinary, arrays.values())):
            with tolerating(Exception):
                results = list(map(np.asarray, self._session.run(None, arrays)))
        if results is None or not all(map(_is_in_order, results[len(fetches) :])):
            return None
        if not quietly(all, map(_is_ordinary, results[: len(fetches)])):
            return None
        if self._tail is None:
            return list(map(Value, results[: len(fetches)]))
        handed = [each.item() if fetch._is_number else Value(each) for fetch, each in zip(fetches, results)]
        return self._runner.replay(self._tail, handed)

    def _disown(self) -> None:
        """To free the parent's session would be to wait for threads that this process does not have."""
        if self._session is not None:
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._session))
            self._session = None


def _is_in_order(witness: np.ndarray) -> bool:
    """See `add_witnesses` in `_onnx_passes.py`."""
    return bool(not np.isnan(witness) if witness.dtype.kind == "f" else witness >= 0)


_sessions: weakref.WeakSet[Session] = weakref.WeakSet()


def _after_fork() -> None:
    for session in _sessions:
        session._disown()


forks.in_child(_after_fork)
