# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def BFloat16Tensor(*args: Any, device: Any = None) -> Tensor: 'A bfloat16 tensor from data, or of zeros with the given sizes.'
def BoolTensor(*args: Any, device: Any = None) -> Tensor: 'A bool tensor from data, or of zeros with the given sizes.'
def ByteTensor(*args: Any, device: Any = None) -> Tensor: 'A uint8 tensor from data, or of zeros with the given sizes.'
def CharTensor(*args: Any, device: Any = None) -> Tensor: 'A int8 tensor from data, or of zeros with the given sizes.'
def DoubleTensor(*args: Any, device: Any = None) -> Tensor: 'A float64 tensor from data, or of zeros with the given sizes.'
from paddle_jax.device._streams import Event as Event
def FloatTensor(*args: Any, device: Any = None) -> Tensor: 'A float32 tensor from data, or of zeros with the given sizes.'
def HalfTensor(*args: Any, device: Any = None) -> Tensor: 'A float16 tensor from data, or of zeros with the given sizes.'
def IntTensor(*args: Any, device: Any = None) -> Tensor: 'A int32 tensor from data, or of zeros with the given sizes.'
def LongTensor(*args: Any, device: Any = None) -> Tensor: 'A int64 tensor from data, or of zeros with the given sizes.'
def ShortTensor(*args: Any, device: Any = None) -> Tensor: 'A int16 tensor from data, or of zeros with the given sizes.'
from paddle_jax.device._streams import Stream as Stream
def StreamContext(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle_jax.device import current_device as current_device
from paddle_jax.device._streams import current_stream as current_stream
def device(device: Any) -> Any: 'Make new tensors on `device` inside a `with` block.'
from paddle_jax.device import device_count as device_count
from paddle_jax.device._hardware import empty_cache as empty_cache
from paddle_jax.device._hardware import get_device_capability as get_device_capability
from paddle_jax.device._hardware import get_device_name as get_device_name
from paddle_jax.device._hardware import get_device_properties as get_device_properties
from paddle_jax.device._torch_style import get_rng_state as get_rng_state
from paddle_jax.device._torch_style import ipc_collect as ipc_collect
from paddle_jax.device import is_available as is_available
from paddle_jax.device import is_bf16_supported as is_bf16_supported
from paddle_jax.device._torch_style import is_current_stream_capturing as is_current_stream_capturing
from paddle_jax.device import is_available as _is_initialized
is_initialized = _is_initialized
from paddle_jax.device._torch_style import manual_seed as manual_seed
from paddle_jax.device._torch_style import manual_seed as _manual_seed_all
manual_seed_all = _manual_seed_all
from paddle_jax.device._hardware import max_memory_allocated as max_memory_allocated
from paddle_jax.device._hardware import max_memory_reserved as max_memory_reserved
from paddle_jax.device._hardware import mem_get_info as mem_get_info
from paddle_jax.device._hardware import memory_allocated as memory_allocated
from paddle_jax.device._hardware import memory_reserved as memory_reserved
from paddle_jax.device._hardware import reset_max_memory_allocated as reset_max_memory_allocated
from paddle_jax.device._hardware import reset_max_memory_reserved as reset_max_memory_reserved
from paddle_jax.device._hardware import reset_peak_memory_stats as reset_peak_memory_stats
from paddle_jax.cuda import set_device as set_device
from paddle_jax.device._torch_style import set_rng_state as set_rng_state
from paddle_jax.device._streams import set_stream as set_stream
def stream(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle_jax.device._streams import synchronize as synchronize
def __getattr__(name: str) -> Any: ...
