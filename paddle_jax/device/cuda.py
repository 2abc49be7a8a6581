"""GPUs and their memory, as JAX reports them."""

from .._core import place
from .._unsupported import unsupported
from ._hardware import (
    empty_cache,
    get_device_capability,
    get_device_name,
    get_device_properties,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    memory_summary,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
)
from ._streams import Event, Stream, current_stream, stream_guard, synchronize
from ._torch_style import get_rng_state, manual_seed, set_rng_state

__all__ = [
    "Event", "Stream", "current_stream", "device_count", "empty_cache", "get_device_capability", "get_device_name",
    "get_device_properties", "get_rng_state", "manual_seed", "max_memory_allocated", "max_memory_reserved",
    "memory_allocated", "memory_reserved", "memory_summary", "reset_max_memory_allocated",
    "reset_max_memory_reserved", "set_rng_state", "stream_guard", "synchronize", "vmm_compact",
]  # fmt: skip

vmm_compact = unsupported("paddle.device.cuda.vmm_compact", "XLA manages its own pool of memory.")


def device_count() -> int:
    return len(place.devices("gpu"))
