# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.profiler import Profiler as Profiler
from paddle.profiler import ProfilerState as ProfilerState
from paddle.profiler import ProfilerTarget as ProfilerTarget
from paddle.profiler import RecordEvent as RecordEvent
from paddle.profiler import SortedKeys as SortedKeys
from paddle.profiler import SummaryView as SummaryView
from paddle.profiler import TracerEventType as TracerEventType
from paddle.profiler import export_chrome_tracing as export_chrome_tracing
from paddle.profiler import export_protobuf as export_protobuf
from paddle.profiler import make_scheduler as make_scheduler
paddle: Any
from paddle.profiler import utils as utils
