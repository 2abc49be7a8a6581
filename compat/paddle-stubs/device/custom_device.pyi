# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.device._streams import Event as Event
from paddle_jax.device._streams import Stream as Stream
from paddle_jax.device._streams import current_stream as current_stream
from paddle_jax.device.custom_device import device_count as device_count
from paddle_jax.device._hardware import empty_cache as empty_cache
from paddle_jax.device._hardware import get_device_capability as get_device_capability
from paddle_jax.device._hardware import get_device_name as get_device_name
from paddle_jax.device._hardware import get_device_properties as get_device_properties
from paddle_jax.device._torch_style import get_rng_state as get_rng_state
from paddle_jax.device._torch_style import manual_seed as manual_seed
from paddle_jax.device._hardware import max_memory_allocated as max_memory_allocated
from paddle_jax.device._hardware import max_memory_reserved as max_memory_reserved
from paddle_jax.device._hardware import memory_allocated as memory_allocated
from paddle_jax.device._hardware import memory_reserved as memory_reserved
from paddle_jax.device._hardware import memory_summary as memory_summary
from paddle_jax.device._hardware import reset_max_memory_allocated as reset_max_memory_allocated
from paddle_jax.device._hardware import reset_max_memory_reserved as reset_max_memory_reserved
from paddle_jax.device._torch_style import set_rng_state as set_rng_state
def stream_guard(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle_jax.device._streams import synchronize as synchronize
def __getattr__(name: str) -> Any: ...
