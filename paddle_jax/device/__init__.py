"""Choosing the device, and asking what there is."""

import contextlib
from collections.abc import Iterator
from typing import Any

from .. import _lazy
from .._core import kernel, place, scheduler, tape
from .._core.place import Place
from . import cuda
from .cuda import empty_cache, max_memory_allocated, max_memory_reserved, memory_allocated, synchronize

__all__ = [
    "device_count",
    "device_guard",
    "get_all_custom_device_type",
    "get_all_device_type",
    "get_available_custom_device",
    "get_available_device",
    "get_device",
    "is_compiled_with_cinn",
    "is_compiled_with_cuda",
    "is_compiled_with_custom_device",
    "is_compiled_with_ipu",
    "is_compiled_with_rocm",
    "is_compiled_with_xpu",
    "set_device",
    "synchronize",
]
__getattr__ = _lazy.loader(__name__)


def set_device(device: Any) -> Place:
    """Compute on a device such as "cpu", "gpu:1" or "tpu" from now on. Existing tensors move when next used."""
    chosen = place.as_place(device)
    if chosen != place.chosen_place():
        tape.synchronize()
        scheduler.compiler.wait()
        place.select(chosen)
        # Ops are lowered for a platform and compiled for a device.
        kernel.cache.clear()
        scheduler.forget_all()
    return chosen


def get_device() -> str:
    """The current device, such as "cpu" or "gpu:0"."""
    return place.current_place()._label


@contextlib.contextmanager
def device_guard(device: Any) -> Iterator[None]:
    """Compute on `device` inside a `with` block."""
    before = place.current_place()
    set_device(device)
    try:
        yield
    finally:
        set_device(before)


def device_count(device: str | None = None) -> int:
    """How many devices there are of the given kind, or of the current one."""
    return len(place.devices(place.platform() if device is None else device.partition(":")[0]))


def get_all_device_type() -> list[str]:
    """The kinds of accelerator that JAX sees."""
    return sorted({each.platform for each in place.devices()} - {"cpu"})


def get_all_custom_device_type() -> list[str]:
    """The kinds of accelerator other than GPUs, such as "tpu"."""
    return [kind for kind in get_all_device_type() if kind != "gpu"]


def get_available_device() -> list[str]:
    return [f"{kind}:{index}" for kind in get_all_device_type() for index in range(device_count(kind))]


def get_available_custom_device() -> list[str]:
    return [label for label in get_available_device() if not label.startswith("gpu:")]


def is_compiled_with_cuda() -> bool:
    """Whether JAX sees a GPU. As in Paddle, an AMD one counts."""
    return cuda.device_count() > 0


def is_compiled_with_rocm() -> bool:
    return bool(place.devices("rocm"))


def is_compiled_with_custom_device(device_type: str) -> bool:
    return device_type in get_all_custom_device_type()


def is_compiled_with_xpu() -> bool:
    """Never: JAX has no back end for Kunlun XPUs, Graphcore IPUs or Paddle's CINN."""
    return False


is_compiled_with_ipu = is_compiled_with_cinn = is_compiled_with_xpu
