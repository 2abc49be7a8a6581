# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import cuda as cuda
from . import custom_device as custom_device
from . import xpu as xpu
def BFloat16Tensor(*args: Any, device: Any = None) -> Tensor: 'A bfloat16 tensor from data, or of zeros with the given sizes.'
def BoolTensor(*args: Any, device: Any = None) -> Tensor: 'A bool tensor from data, or of zeros with the given sizes.'
def ByteTensor(*args: Any, device: Any = None) -> Tensor: 'A uint8 tensor from data, or of zeros with the given sizes.'
def CharTensor(*args: Any, device: Any = None) -> Tensor: 'A int8 tensor from data, or of zeros with the given sizes.'
from paddle_jax.device import Device as Device
def DoubleTensor(*args: Any, device: Any = None) -> Tensor: 'A float64 tensor from data, or of zeros with the given sizes.'
from paddle_jax.device._streams import Event as Event
def FloatTensor(*args: Any, device: Any = None) -> Tensor: 'A float32 tensor from data, or of zeros with the given sizes.'
def HalfTensor(*args: Any, device: Any = None) -> Tensor: 'A float16 tensor from data, or of zeros with the given sizes.'
def IntTensor(*args: Any, device: Any = None) -> Tensor: 'A int32 tensor from data, or of zeros with the given sizes.'
def LongTensor(*args: Any, device: Any = None) -> Tensor: 'A int64 tensor from data, or of zeros with the given sizes.'
from paddle_jax._core.place import Place as Place
def ShortTensor(*args: Any, device: Any = None) -> Tensor: 'A int16 tensor from data, or of zeros with the given sizes.'
from paddle_jax.device._streams import Stream as Stream
def StreamContext(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax.device import current_device as current_device
from paddle_jax.device._streams import current_stream as current_stream
def device(device: Any) -> Any: 'Make new tensors on `device` inside a `with` block.'
from paddle_jax.device import device_count as device_count
def device_guard(device: Any) -> Any: 'Make new tensors on `device` inside a `with` block.'
from paddle_jax.device._streams import to_place as _device_to_place
device_to_place = _device_to_place
from paddle_jax.device._hardware import empty_cache as empty_cache
from paddle_jax.device import get_all_custom_device_type as get_all_custom_device_type
from paddle_jax.device import get_all_device_type as get_all_device_type
from paddle_jax.device import get_available_custom_device as get_available_custom_device
from paddle_jax.device import get_available_device as get_available_device
from paddle_jax.device import get_cudnn_version as get_cudnn_version
from paddle_jax.device import get_default_device as get_default_device
from paddle_jax.device import get_device as get_device
from paddle_jax.device._hardware import get_device_capability as get_device_capability
from paddle_jax.device import get_device_module as get_device_module
from paddle_jax.device._hardware import get_device_name as get_device_name
from paddle_jax.device._hardware import get_device_properties as get_device_properties
from paddle_jax.device._torch_style import get_rng_state as get_rng_state
from paddle_jax.device._torch_style import ipc_collect as ipc_collect
from paddle_jax.device import is_available as is_available
from paddle_jax.device import is_bf16_supported as is_bf16_supported
from paddle_jax.device import is_compiled_with_xpu as _is_compiled_with_cinn
is_compiled_with_cinn = _is_compiled_with_cinn
from paddle_jax.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle_jax.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle_jax.device import is_compiled_with_distribute as is_compiled_with_distribute
from paddle_jax.device import is_compiled_with_xpu as _is_compiled_with_ipu
is_compiled_with_ipu = _is_compiled_with_ipu
from paddle_jax.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle_jax.device import is_compiled_with_xpu as is_compiled_with_xpu
from paddle_jax.device._torch_style import is_current_stream_capturing as is_current_stream_capturing
from paddle_jax.device._torch_style import manual_seed as manual_seed
from paddle_jax.device._torch_style import manual_seed as _manual_seed_all
manual_seed_all = _manual_seed_all
from paddle_jax.device._hardware import max_memory_allocated as max_memory_allocated
from paddle_jax.device._hardware import max_memory_reserved as max_memory_reserved
from paddle_jax.device._hardware import memory_allocated as memory_allocated
from paddle_jax.device._hardware import memory_reserved as memory_reserved
from paddle_jax.device._hardware import reset_max_memory_allocated as reset_max_memory_allocated
from paddle_jax.device._hardware import reset_max_memory_reserved as reset_max_memory_reserved
from paddle_jax.device._hardware import reset_peak_memory_stats as reset_peak_memory_stats
from paddle_jax.device import set_default_device as set_default_device
from paddle_jax.device import set_device as set_device
from paddle_jax.device._torch_style import set_rng_state as set_rng_state
from paddle_jax.device._streams import set_stream as set_stream
def stream(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
def stream_guard(stream: Any = None) -> Any: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle_jax.device._streams import synchronize as synchronize
def __getattr__(name: str) -> Any: ...
