# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from paddle.profiler import RecordEvent as RecordEvent
from paddle.profiler import TracerEventType as TracerEventType
_is_profiler_used: Any
from paddle.base import core as core
def in_profiler_mode() -> bool: ...
from paddle.profiler import load_profiler_result as load_profiler_result
switch_job_schedule_profiler: Any
