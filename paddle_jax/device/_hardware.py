"""An accelerator's properties and memory, as JAX reports them. On a CPU these raise ValueError, as in Paddle."""

from __future__ import annotations

from typing import Any, NamedTuple

from .._core import place
from .._core.runtime import tape
from ._streams import to_place

# JAX's names for the present figure and its peak. An allocator without a pool reserves what it uses.
_KEYS = {"allocated": ("bytes_in_use",), "reserved": ("pool_bytes", "bytes_in_use")}
# By device and figure: JAX's peak at the last reset, and the most that has been seen since.
_resets: dict[tuple[Any, str], tuple[int, int]] = {}


class DeviceProperties(NamedTuple):
    name: str
    major: int
    minor: int
    # The bytes that JAX may use, which by default is less than the device has.
    total_memory: int
    multi_processor_count: int


def _accelerator(device: Any) -> Any:
    if place.traits().on_host and isinstance(device, int | None):
        device = f"gpu:{device or 0}"
    where = to_place(device)
    if where.is_cpu_place():
        raise ValueError("The CPU has no device properties or memory statistics; ask about an accelerator.")
    return place.jax_device(where)


def _stats(found: Any) -> dict[str, int]:
    tape.synchronize()
    stats: dict[str, int] | None = found.memory_stats()
    if not stats:
        raise ValueError(f"JAX keeps no memory statistics for {found}.")
    return stats


def _memory(device: Any, figure: str, reset: bool = False) -> tuple[int, int]:
    """The bytes now and at most. JAX cannot reset a peak, so until it sets a new one, readings stand in."""
    found = _accelerator(device)
    stats = _stats(found)
    key = next(key for key in _KEYS[figure] if key in stats)
    now, peak = stats[key], stats.get(f"peak_{key}", stats[key])
    old_peak, seen = (peak, now) if reset else _resets.get((found, figure), (-1, 0))
    _resets[found, figure] = old_peak, max(seen, now)
    return now, peak if peak > old_peak else max(seen, now)


def memory_allocated(device: Any = None) -> int:
    """The bytes that tensors hold now."""
    return _memory(device, "allocated")[0]


def max_memory_allocated(device: Any = None) -> int:
    """The most bytes that tensors have held. After a reset it is a lower bound, until the old peak is passed.

    Args:
        device: A GPU's number, name or place; by default the current one.

    Example:
        >>> peak = paddle.device.cuda.max_memory_allocated() if paddle.is_compiled_with_cuda() else 0
    """
    return _memory(device, "allocated")[1]


def memory_reserved(device: Any = None) -> int:
    """The bytes that JAX's pool has taken."""
    return _memory(device, "reserved")[0]


def max_memory_reserved(device: Any = None) -> int:
    """The most bytes that JAX's pool has held on a GPU, whether tensors used them or not.

    Args:
        device: A GPU's number, name or place; by default the current one.

    Example:
        >>> peak = paddle.device.cuda.max_memory_reserved() if paddle.is_compiled_with_cuda() else 0
    """
    return _memory(device, "reserved")[1]


def reset_max_memory_allocated(device: Any = None) -> None:
    _memory(device, "allocated", reset=True)


def reset_max_memory_reserved(device: Any = None) -> None:
    _memory(device, "reserved", reset=True)


def reset_peak_memory_stats(device: Any = None) -> None:
    reset_max_memory_allocated(device)
    reset_max_memory_reserved(device)


def mem_get_info(device: Any = None) -> tuple[int, int]:
    """The free and the total bytes of the memory that JAX may use."""
    stats = _stats(_accelerator(device))
    return stats["bytes_limit"] - stats["bytes_in_use"], stats["bytes_limit"]


def memory_summary(device: Any = None) -> None:
    """Print all that JAX's allocator reports."""
    for name, count in _stats(_accelerator(device)).items():
        print(f"{name:<28}{count:>18,}")


def empty_cache() -> None:
    """Release the inputs that pending ops hold. JAX never returns its own pool to the driver.

    Example:
        >>> paddle.device.cuda.empty_cache()
    """
    tape.synchronize()


def get_device_properties(device: Any = None) -> DeviceProperties:
    """The compute capability is 0.0 for anything but an NVIDIA GPU."""
    found = _accelerator(device)
    major, dot, minor = str(getattr(found, "compute_capability", "")).partition(".")
    capability = (int(major), int(minor)) if dot else (0, 0)
    limit = (found.memory_stats() or {}).get("bytes_limit", 0)
    return DeviceProperties(str(found.device_kind), *capability, limit, getattr(found, "core_count", 1))


def get_device_name(device: Any = None) -> str:
    return get_device_properties(device).name


def get_device_capability(device: Any = None) -> tuple[int, int]:
    properties = get_device_properties(device)
    return properties.major, properties.minor
