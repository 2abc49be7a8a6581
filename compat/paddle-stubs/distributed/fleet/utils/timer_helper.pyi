# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet.utils.timer_helper import Timers as Timers
from paddle_jax.distributed.fleet.utils.timer_helper import get_timers as get_timers
from paddle_jax.distributed.fleet.utils.timer_helper import is_timer_initialized as is_timer_initialized
from paddle_jax.distributed.fleet.utils.timer_helper import set_timers as set_timers
def __getattr__(name: str) -> Any: ...
