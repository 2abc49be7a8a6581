# Written by `python -m tests.api.stubs`.
from paddle import device as _device
from paddle._unnamed import DeviceProperties
from paddle._unnamed import GeneratorState
from paddle.device import device_guard
from paddle.device import stream_guard
from typing import Any
from typing import overload
from paddle import BFloat16Tensor as BFloat16Tensor
from paddle import BoolTensor as BoolTensor
from paddle import ByteTensor as ByteTensor
from paddle import CharTensor as CharTensor
from paddle import DoubleTensor as DoubleTensor
class Event:
    'A point in the program. With `enable_timing`, recording it waits for the work before it.'
    device: Any
    enable_timing: Any
    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None: ...
    def elapsed_time(self, end_event: Any) -> float: 'The milliseconds from this event to `end_event`.'
    def query(self) -> bool: 'Whether the work so far is done. Nothing starts until it is asked for, so this finishes it.'
    def record(self, stream: Any = None) -> None: ...
    def synchronize(self) -> None: ...
from paddle import FloatTensor as FloatTensor
from paddle import HalfTensor as HalfTensor
from paddle import IntTensor as IntTensor
from paddle import LongTensor as LongTensor
from paddle import ShortTensor as ShortTensor
class Stream:
    'A queue of work on a device. All streams share the one queue, so none overlaps another.'
    device: Any
    place: Any
    priority: Any
    def __init__(self, device: Any = None, priority: int = 2, stream_base: Any = None) -> None: ...
    def query(self) -> bool: 'Whether the work so far is done. Nothing starts until it is asked for, so this finishes it.'
    def record_event(self, event: Any = None) -> Event: ...
    @property
    def stream_base(self) -> Stream: ...
    def synchronize(self) -> None: ...
    def wait_event(self, event: Any) -> None: 'Later work already runs after `event`.'
    def wait_stream(self, stream: Any) -> None: 'Later work already runs after that of `stream`.'
_device_is_available: Any
_is_current_stream_capturing: Any
amp: Any
from paddle import base as base
check_error: Any
from paddle.base import core as core
cudart: Any
def current_device() -> int: ...
def current_stream(device: Any = None) -> Stream: ...
def device_count(device: str | None = None) -> int: 'How many devices there are of the given kind; by default, how many accelerators.'
def empty_cache() -> None: 'Release the inputs that pending ops hold. JAX never returns its own pool to the driver.\n\nExample:\n    >>> paddle.device.cuda.empty_cache()'
from paddle import framework as framework
def get_device_capability(device: Any = None) -> tuple[int, int]: ...
def get_device_name(device: Any = None) -> str: ...
def get_device_properties(device: Any = None) -> DeviceProperties: 'The compute capability is 0.0 for anything but an NVIDIA GPU.'
def get_rng_state(device: Any = None) -> GeneratorState: 'The position in the random stream, which all devices share.'
get_stream_from_external: Any
def ipc_collect() -> None: 'Nothing to free: no device memory is lent to other processes.'
def is_available() -> bool: 'Whether there is an accelerator.'
def is_bf16_supported(including_emulation: bool = True) -> bool: 'Whether there is an accelerator that computes in bfloat16. XLA emulates it on GPUs before Ampere.'
from paddle.device import is_current_stream_capturing as is_current_stream_capturing
def manual_seed(seed: int) -> None: ...
def max_memory_allocated(device: Any = None) -> int: "The most bytes that tensors have held. After a reset it is a lower bound, until the old peak is passed.\n\nArgs:\n    device: A GPU's number, name or place; by default the current one.\n\nExample:\n    >>> peak = paddle.device.cuda.max_memory_allocated() if paddle.is_compiled_with_cuda() else 0"
from paddle.device import max_memory_reserved as max_memory_reserved
def mem_get_info(device: Any = None) -> tuple[int, int]: 'The free and the total bytes of the memory that JAX may use.'
def memory_allocated(device: Any = None) -> int: 'The bytes that tensors hold now.'
def memory_reserved(device: Any = None) -> int: "The bytes that JAX's pool has taken."
nvtx: Any
paddle: Any
from paddle.device import reset_max_memory_allocated as reset_max_memory_allocated
from paddle.device import reset_max_memory_reserved as reset_max_memory_reserved
def reset_peak_memory_stats(device: Any = None) -> None: ...
def set_device(device: Any) -> None: 'Compute on `device` from now on. A number means an accelerator of the current kind.'
def set_rng_state(new_state: Any, device: Any = None) -> None: ...
def set_stream(stream: Any) -> Stream: 'Make `stream` the current one of its device; returns the one before.'
def synchronize(device: Any = None) -> None: 'Run everything that is pending and wait for it.\n\nCall it before reading a clock, on a CPU too, since ops may be deferred.\n\nArgs:\n    device: Not used: it waits for all of them.\n\nExample:\n    >>> paddle.device.synchronize()'
StreamContext = stream_guard
device = device_guard
device_manual_seed_all = manual_seed
is_initialized = is_available
manual_seed_all = manual_seed
paddle_device = _device
stream = stream_guard
