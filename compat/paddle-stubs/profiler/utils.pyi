# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.profiler.utils import RecordEvent as RecordEvent
from paddle_jax.profiler.utils import TracerEventType as TracerEventType
from paddle_jax.profiler.utils import in_profiler_mode as in_profiler_mode
from paddle_jax.profiler.utils import load_profiler_result as load_profiler_result
def __getattr__(name: str) -> Any: ...
