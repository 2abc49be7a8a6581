# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.runtime.scheduler import Stats as Stats
from paddle_jax._core.base.settings import get_mode as get_mode
from paddle_jax._core.base.settings import set_mode as set_mode
from paddle_jax.engine import stats as stats
from paddle_jax._core.runtime.tape import synchronize as synchronize
def using_cpu_amp(enabled: bool = True) -> Any: 'Let `paddle.amp` take effect on the CPU inside a `with` block. The switch is process-wide.'
def using_mode(name: str) -> Any: 'Use an engine mode inside a `with` block. The mode is process-wide.'
from paddle_jax.engine import wait_for_compiler as wait_for_compiler
def __getattr__(name: str) -> Any: ...
