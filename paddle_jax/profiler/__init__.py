"""Profiling on JAX's profiler. See docs/profiler.md."""

from .. import _lazy
from ._profiler import (
    Profiler,
    ProfilerState,
    ProfilerTarget,
    export_chrome_tracing,
    export_protobuf,
    make_scheduler,
)
from ._summary import SortedKeys, SummaryView
from .utils import RecordEvent, TracerEventType, load_profiler_result

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
