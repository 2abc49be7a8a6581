# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import utils as utils
from paddle_jax.profiler._profiler import Profiler as Profiler
from paddle_jax.profiler._profiler import ProfilerState as ProfilerState
from paddle_jax.profiler._profiler import ProfilerTarget as ProfilerTarget
from paddle_jax.profiler.utils import RecordEvent as RecordEvent
from paddle_jax.profiler._summary import SortedKeys as SortedKeys
from paddle_jax.profiler._summary import SummaryView as SummaryView
from paddle_jax.profiler.utils import TracerEventType as TracerEventType
from paddle_jax.profiler._profiler import export_chrome_tracing as export_chrome_tracing
from paddle_jax.profiler._profiler import export_protobuf as export_protobuf
from paddle_jax.profiler.utils import load_profiler_result as load_profiler_result
from paddle_jax.profiler._profiler import make_scheduler as make_scheduler
def __getattr__(name: str) -> Any: ...
