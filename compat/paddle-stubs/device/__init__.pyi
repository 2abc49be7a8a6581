# Written by `python -m tests.api.stubs`.
from contextlib import _GeneratorContextManager
from paddle import Tensor as _Tensor
from paddle import device as _device
from paddle.cuda import manual_seed as _manual_seed
from typing import Any
from typing import Self
from typing import overload
from . import cpu as cpu
from . import cuda as cuda
from . import custom_device as custom_device
from . import custom_streams as custom_streams
from . import default_backend as default_backend
from . import xpu as xpu
from paddle import BFloat16Tensor as BFloat16Tensor
from paddle import BoolTensor as BoolTensor
from paddle import ByteTensor as ByteTensor
from paddle import CharTensor as CharTensor
class Device(str):
    'A device\'s name, such as "cuda:0", with a `type` and an `index`. It is current inside a `with` block.'
    type: Any
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: Any) -> None: ...
    def __init__(self, type: Any = None, index: int | None = None) -> None: ...
from paddle import DoubleTensor as DoubleTensor
from paddle.cuda import Event as Event
from paddle import FloatTensor as FloatTensor
from paddle import HalfTensor as HalfTensor
IPUPlace: Any
from paddle import IntTensor as IntTensor
from paddle import LongTensor as LongTensor
class Place:
    'Where a tensor lives: a kind of device and its number.'
    def __eq__(self, other: Any) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, kind: str = 'cpu', index: int = 0) -> None: ...
    def custom_device_id(self) -> int: ...
    def custom_device_type(self) -> str: ...
    def get_device_id(self) -> int: ...
    def get_device_type(self) -> str: ...
    def gpu_device_id(self) -> int: ...
    def is_cpu_place(self) -> bool: ...
    def is_cuda_pinned_place(self) -> bool: ...
    def is_custom_place(self) -> bool: ...
    def is_gpu_place(self) -> bool: ...
    def is_ipu_place(self) -> bool: ...
    def is_xpu_pinned_place(self) -> bool: ...
    def is_xpu_place(self) -> bool: ...
    def set_place(self, place: Any) -> None: 'Fill in a bare `Place()`. The others may be shared among tensors, so they stay as they are.'
from paddle import ShortTensor as ShortTensor
from paddle.cuda import Stream as Stream
from paddle import Tensor as Tensor
XPUPinnedPlace: Any
XPUPlace: Any
_autocast: Any
_convert_to_place: Any
amp: Any
from paddle.base import core as core
from paddle.cuda import current_device as current_device
from paddle.cuda import current_stream as current_stream
from paddle.cuda import device_count as device_count
def device_guard(device: Any) -> _GeneratorContextManager[None]: 'Make new tensors on `device` inside a `with` block.'
def device_to_place(device: Any = None) -> Place: 'A Place from a Place, a string, the number of a device of the current kind, or None for the current one.'
from paddle.cuda import empty_cache as empty_cache
from paddle.base import framework as framework
def get_all_custom_device_type() -> list[str]: 'The kinds of accelerator other than GPUs, such as "tpu".\n\nExample:\n    >>> "gpu" in paddle.device.get_all_custom_device_type()\n    False'
def get_all_device_type() -> list[str]: 'The kinds of accelerator that JAX sees.'
def get_available_custom_device() -> list[str]: ...
def get_available_device() -> list[str]: ...
def get_cudnn_version() -> int: 'The version of the cuDNN that the `cuda` extra installed, such as 91200 for 9.12.0; None without a GPU.'
from paddle import get_default_device as get_default_device
def get_device(input: _Tensor | None = None) -> Any: 'The current device, such as "cpu" or "gpu:0"; or the number of a tensor\'s device, -1 for the CPU.\n\nArgs:\n    input: The tensor to ask about.\n\nExample:\n    >>> paddle.device.get_device(paddle.ones([1]).cpu())\n    -1'
from paddle.cuda import get_device_capability as get_device_capability
from paddle import get_device_module as get_device_module
from paddle.cuda import get_device_name as get_device_name
from paddle.cuda import get_device_properties as get_device_properties
from paddle.cuda import get_rng_state as get_rng_state
get_stream_from_external: Any
from paddle.cuda import ipc_collect as ipc_collect
from paddle.cuda import is_available as is_available
from paddle.cuda import is_bf16_supported as is_bf16_supported
def is_compiled_with_cuda() -> bool: 'Whether JAX sees a GPU. As in Paddle, an AMD one counts.\n\nIt tells of this machine, not of how the package was built.\n\nExample:\n    >>> device = "gpu" if paddle.is_compiled_with_cuda() else "cpu"'
def is_compiled_with_custom_device(device_type: str) -> bool: ...
def is_compiled_with_distribute() -> bool: ...
def is_compiled_with_rocm() -> bool: ...
def is_compiled_with_xpu() -> bool: "Never: JAX has no back end for Kunlun XPUs, Graphcore IPUs or Paddle's CINN.\n\nExample:\n    >>> paddle.is_compiled_with_xpu()\n    False"
def is_current_stream_capturing() -> bool: "Never: XLA makes its own CUDA graphs, out of Python's sight."
from paddle.cuda import manual_seed as manual_seed
from paddle.cuda import max_memory_allocated as max_memory_allocated
def max_memory_reserved(device: Any = None) -> int: "The most bytes that JAX's pool has held on a GPU, whether tensors used them or not.\n\nArgs:\n    device: A GPU's number, name or place; by default the current one.\n\nExample:\n    >>> peak = paddle.device.cuda.max_memory_reserved() if paddle.is_compiled_with_cuda() else 0"
from paddle.cuda import memory_allocated as memory_allocated
from paddle.cuda import memory_reserved as memory_reserved
nvtx: Any
paddle: Any
def reset_max_memory_allocated(device: Any = None) -> None: ...
def reset_max_memory_reserved(device: Any = None) -> None: ...
from paddle.cuda import reset_peak_memory_stats as reset_peak_memory_stats
from paddle import set_default_device as set_default_device
def set_device(device: Any) -> Place: 'Make new tensors on a device such as "cpu", "gpu:1" or "tpu". Those that exist stay where they are.\n\nArgs:\n    device: Such a string, or a place. The place is returned.\n\nExample:\n    >>> paddle.set_device("cpu")\n    Place(cpu)'
from paddle.cuda import set_rng_state as set_rng_state
from paddle.cuda import set_stream as set_stream
def stream_guard(stream: Any = None) -> _GeneratorContextManager[None]: 'Make `stream`, unless it is None, the current one inside a `with` block.'
from paddle.cuda import synchronize as synchronize
StreamContext = stream_guard
_proxy = _device
device = device_guard
is_compiled_with_cinn = is_compiled_with_xpu
is_compiled_with_ipu = is_compiled_with_xpu
manual_seed_all = _manual_seed
stream = stream_guard
