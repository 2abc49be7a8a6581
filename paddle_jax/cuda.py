"""`paddle.device` under the names of `torch.cuda`."""
# ruff: noqa: F401, F811

from typing import Any

from . import _lazy
from . import device as _device
from ._unsupported import unsupported as _unsupported
from .device import (
    BFloat16Tensor,
    BoolTensor,
    ByteTensor,
    CharTensor,
    DoubleTensor,
    Event,
    FloatTensor,
    HalfTensor,
    IntTensor,
    LongTensor,
    ShortTensor,
    Stream,
    StreamContext,
    amp,
    current_device,
    current_stream,
    device,
    device_count,
    empty_cache,
    get_device_capability,
    get_device_name,
    get_device_properties,
    get_rng_state,
    get_stream_from_external,
    ipc_collect,
    is_available,
    is_bf16_supported,
    is_current_stream_capturing,
    manual_seed,
    manual_seed_all,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    nvtx,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
    reset_peak_memory_stats,
    set_rng_state,
    set_stream,
    stream,
    synchronize,
)  # fmt: skip
from .device._hardware import mem_get_info

cudart = _unsupported("paddle.cuda.cudart", "Use the cuda-python package for the CUDA runtime.")
check_error = _unsupported("paddle.cuda.check_error", "Use the cuda-python package for the CUDA runtime.")
is_initialized = is_available


def set_device(device: Any) -> None:
    """Compute on `device` from now on. A number means an accelerator of the current kind."""
    if isinstance(device, int) and _device.get_device() == "cpu":
        device = f"gpu:{device}"
    _device.set_device(device)


globals()["__all__"] = [name for name in _lazy.exports(globals()) if name != "Any"]
__getattr__ = _lazy.loader(__name__)
