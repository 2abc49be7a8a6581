"""GPUs and their memory, as JAX reports them."""

from typing import Any

from .._core import place, tape


def device_count() -> int:
    return len(place.devices("gpu"))


def _gpu(device: Any) -> Any:
    if device is None:
        device = place.current_place() if place.platform() == "gpu" else 0
    return place.jax_device(place.CUDAPlace(device) if isinstance(device, int) else place.as_place(device))


def _memory(device: Any, *keys: str) -> int:
    found = _gpu(device)
    tape.synchronize()
    stats = found.memory_stats()
    if not stats:
        raise ValueError(f"JAX keeps no memory statistics for {found}; ask about a GPU.")
    return next(stats[key] for key in keys if key in stats)


def memory_allocated(device: Any = None) -> int:
    """The bytes that tensors hold on a GPU now."""
    return _memory(device, "bytes_in_use")


def max_memory_allocated(device: Any = None) -> int:
    """The most bytes that tensors have held on a GPU."""
    return _memory(device, "peak_bytes_in_use")


def memory_reserved(device: Any = None) -> int:
    """The bytes that JAX's pool has taken from a GPU."""
    return _memory(device, "pool_bytes", "bytes_in_use")


def max_memory_reserved(device: Any = None) -> int:
    """The most bytes that JAX's pool has taken from a GPU."""
    return _memory(device, "peak_pool_bytes", "peak_bytes_in_use")


def get_device_name(device: Any = None) -> str:
    return str(_gpu(device).device_kind)


def get_device_capability(device: Any = None) -> tuple[int, int]:
    major, minor = _gpu(device).compute_capability.split(".")
    return int(major), int(minor)


def synchronize(device: Any = None) -> None:
    """Run everything that is pending and wait for it."""
    tape.synchronize()


def empty_cache() -> None:
    """Release the inputs that pending ops hold. JAX never returns its own pool to the driver."""
    tape.synchronize()
