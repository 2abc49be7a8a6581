"""The Profiler: decides which steps are recorded, and marks ops and the phases of training in them."""

from __future__ import annotations

import contextlib
import datetime
import enum
import functools
import math
import os
import socket
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from .._core import place
from .._core.access import storage_of
from .._core.dispatch import interception
from .._core.dispatch.op import Op
from .._core.tensor import Tensor, tensors_in
from ..io._loader import _Pass
from ..nn import Layer
from ..optimizer import Optimizer
from . import _summary, _trace, utils
from ._summary import SortedKeys, SummaryView
from ._timer import Timer
from .utils import RecordEvent, TracerEventType


class ProfilerState(enum.Enum):
    CLOSED = 0
    READY = 1
    RECORD = 2
    RECORD_AND_RETURN = 3


class ProfilerTarget(enum.Enum):
    CPU = 0
    GPU = 1
    XPU = 2
    CUSTOM_DEVICE = 3


Scheduler = Callable[[int], ProfilerState]
_RECORDING = (ProfilerState.RECORD, ProfilerState.RECORD_AND_RETURN)
_PHASES = ((Layer, "__call__", "Forward"), (Tensor, "backward", "Backward"), (Optimizer, "step", "Optimization"))


def make_scheduler(*, closed: int, ready: int, record: int, repeat: int = 0, skip_first: int = 0) -> Scheduler:
    """After `skip_first` steps, cycles of `closed`, `ready` and `record` steps: `repeat` of them, or no end."""
    if min(closed, ready, record - 1, repeat, skip_first) < 0:
        raise AssertionError("make_scheduler needs record > 0, and no negative argument.")

    def state(step: int) -> ProfilerState:
        cycle, position = divmod(step - skip_first, closed + ready + record)
        if cycle < 0 or 0 < repeat <= cycle or position < closed:
            return ProfilerState.CLOSED
        return (
            ProfilerState.READY
            if position < closed + ready
            else _RECORDING[position == closed + ready + record - 1]
        )

    return state


def _exporter(folder: str, worker_name: str | None, format: str) -> Callable[[Profiler], None]:
    def export(profiler: Profiler) -> None:
        worker = worker_name or f"host_{socket.gethostname()}pid_{os.getpid()}"
        name = f"{worker}_time_{datetime.datetime.now():%Y_%m_%d_%H_%M_%S_%f}.paddle_trace.{format}"
        os.makedirs(folder, exist_ok=True)
        profiler.export(os.path.join(folder, name), format)

    return export


def export_chrome_tracing(dir_name: str, worker_name: str | None = None) -> Callable[[Profiler], None]:
    """An `on_trace_ready` that writes each trace as JSON, for Perfetto or chrome://tracing.

    Args:
        dir_name: The folder for the traces.
        worker_name: How their file names start; by default with the host and process.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     profiler = paddle.profiler.Profiler(on_trace_ready=paddle.profiler.export_chrome_tracing(folder))
    """
    return _exporter(dir_name, worker_name, "json")


def export_protobuf(dir_name: str, worker_name: str | None = None) -> Callable[[Profiler], None]:
    """An `on_trace_ready` that writes each trace in JAX's own format."""
    return _exporter(dir_name, worker_name, "pb")


def _scheduler(given: Any) -> Scheduler:
    if not isinstance(given, list | tuple):
        return given or (lambda step: ProfilerState.RECORD)
    if len(given) != 2 or given[0] >= given[1]:
        raise AssertionError(f"A scheduler given as steps must be [start, end] with start < end, got {given}.")
    start = max(given[0], 0)
    return make_scheduler(closed=max(start - 1, 0), ready=min(start, 1), record=given[1] - start, repeat=1)


def _flops(op: Op, args: list[Any], size: int) -> int:
    """Of products and convolutions, whose results have `size` elements."""
    if op.name == "conv":
        return 2 * size * math.prod(args[1].shape[1:])
    if op.name in ("linear", "bmm", "matmul") and args[0].ndim:
        return 2 * size * int(args[0].shape[-2 if op.name == "matmul" and args[2] and args[0].ndim > 1 else -1])
    return 0


class Profiler:
    """Records the steps that `scheduler` chooses, and gives each trace to `on_trace_ready`.

    `scheduler` is a function of the step's number, or `[start, end]`. With `timer_only`, steps are just timed.

    Args:
        targets: `ProfilerTarget`s; by default all that this machine has.
        on_trace_ready: Called with the profiler. By default traces are written to `./profiler_log/`.
        record_shapes, profile_memory, with_flops: Also record each op's input shapes, the bytes of its results,
            and the flops of products and convolutions.
        emit_nvtx: Record events even with `timer_only`.
        custom_device_types: Not used.

    Example:
        >>> with paddle.profiler.Profiler(timer_only=True) as profiler:
        ...     y = paddle.ones([2]) * 2
        ...     profiler.step()
        >>> "batch_cost" in profiler.step_info()
        True
    """

    def __init__(
        self,
        *,
        targets: Iterable[ProfilerTarget] | None = None,
        scheduler: Scheduler | Sequence[int] | None = None,
        on_trace_ready: Callable[[Profiler], None] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        timer_only: bool = False,
        emit_nvtx: bool = False,
        custom_device_types: Sequence[str] = (),
        with_flops: bool = False,
    ) -> None:
        supported = {ProfilerTarget.CPU, ProfilerTarget.CUSTOM_DEVICE}
        supported |= {ProfilerTarget.GPU} if place.devices("gpu") else set()
        self.targets = set(targets or supported)
        for target in self.targets - supported:
            warnings.warn(f"There is no device for {target}, so it is not profiled.", stacklevel=2)
        self.targets &= supported
        self.scheduler = _scheduler(scheduler)
        self.on_trace_ready = on_trace_ready or export_chrome_tracing("./profiler_log/")
        self.record_shapes, self.profile_memory, self.with_flops = record_shapes, profile_memory, with_flops
        self.timer_only, self.emit_nvtx = timer_only, emit_nvtx
        self.step_num, self.previous_state, self.current_state = 0, ProfilerState.CLOSED, self.scheduler(0)
        self.profiler_result: _trace.ProfilerResult | None = None
        self._recording: _trace.Recording | None = None
        self._timer = Timer()
        # What to undo when the profiler stops, when a recording ends, and when a step does.
        self._running, self._marking, self._stepping = (contextlib.ExitStack() for _ in range(3))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _mark(self, undo: contextlib.ExitStack, owner: type, name: str, category: str) -> None:
        """Make each call of a method an event. The method is replaced, so it costs nothing at other times."""
        original = vars(owner)[name]

        @functools.wraps(original)
        def marked(instance: Any, /, *args: Any, **kwargs: Any) -> Any:
            started = time.perf_counter()
            with _trace.annotation(type(instance).__name__ if owner is Layer else category, category):
                result = original(instance, *args, **kwargs)
            if owner is _Pass:
                self._timer.reading += time.perf_counter() - started
            return result

        setattr(owner, name, marked)
        undo.callback(setattr, owner, name, original)

    def _observe(self, op: Op, args: list[Any], run: Callable[[], Any]) -> Any:
        shapes = {"shapes": str([list(each.shape) for each in tensors_in(args)])} if self.record_shapes else {}
        with _trace.annotation(op.name, "Operator", **shapes):
            result = run()
        if self.profile_memory or self.with_flops:
            sizes = [(int(each.size), storage_of(each).value.dtype.itemsize) for each in tensors_in(result)]
            nbytes = sum(map(math.prod, sizes)) if self.profile_memory else 0
            with _trace.annotation(op.name, "Usage", bytes=nbytes, flops=sizes and _flops(op, args, sizes[0][0])):
                pass
        return result

    def _begin_step(self) -> None:
        if self._recording is None and self.current_state in _RECORDING:
            self._recording = _trace.Recording()
            interception.observe(self._observe)
            self._marking.callback(interception.forget, self._observe)
            for phase in _PHASES:
                self._mark(self._marking, *phase)
        self._stepping.enter_context(RecordEvent(f"ProfileStep#{self.step_num}", TracerEventType.ProfileStep))

    def _finish_recording(self) -> None:
        recording, self._recording = self._recording, None
        if recording is not None:
            self._marking.close()
            self.profiler_result = recording.stop()
            self.on_trace_ready(self)

    def start(self) -> None:
        self._running.close()
        self._mark(self._running, _Pass, "__next__", "Dataloader")
        if not self.timer_only or self.emit_nvtx:
            self._running.callback(setattr, utils, "_is_profiler_used", utils._is_profiler_used)
            utils._is_profiler_used = True
        if not self.timer_only:
            self._begin_step()
        self._timer = Timer()

    def step(self, num_samples: int | None = None) -> None:
        """End a step, which processed `num_samples` samples."""
        self._timer.step(num_samples)
        if self.timer_only:
            return
        self._stepping.close()
        self.step_num += 1
        self.previous_state, self.current_state = self.current_state, self.scheduler(self.step_num)
        if self.previous_state is ProfilerState.RECORD_AND_RETURN or self.current_state not in _RECORDING:
            self._finish_recording()
        self._begin_step()

    def stop(self) -> None:
        """End any recording, and print the timings of the steps after the first ten."""
        self._stepping.close()
        self._running.close()
        if summary := self._timer.summary():
            print(summary)
        self._finish_recording()

    def step_info(self, unit: str | None = None) -> str:
        """The average reader cost, step cost and speed since the last call."""
        return self._timer.info(unit or "samples")

    def export(self, path: str = "", format: str = "json") -> None:
        """Write the last trace, as "json" or "pb"."""
        if self.profiler_result is not None:
            self.profiler_result.save(path, format)

    def summary(
        self,
        sorted_by: SortedKeys = SortedKeys.CPUTotal,
        op_detail: bool = True,
        thread_sep: bool = False,
        time_unit: str = "ms",
        views: SummaryView | Sequence[SummaryView] | None = None,
    ) -> None:
        """Print tables of the last trace. `op_detail` splits an op's row by shapes, if those were recorded."""
        if self.profiler_result is None:
            return
        chosen = [views] if isinstance(views, SummaryView) else views or list(SummaryView)
        events = self.profiler_result.events
        flops = _summary.usage(events, "flops", "Flops") if self.with_flops else []
        print(*_summary.tables(events, sorted_by, op_detail, thread_sep, time_unit, chosen), *flops, sep="\n")
