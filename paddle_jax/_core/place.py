"""Places, the JAX device behind each, and the one on which new tensors are made."""

from __future__ import annotations

import contextlib
import ctypes
import os
import re
import threading
from collections.abc import Iterator
from typing import Any

import jax
from jax.extend.backend import backends

from .base import allocator, flags, forks, settings, workers
from .base.traits import Traits
from .base.traits import of as _traits_of


class Place:
    """Where a tensor lives: a kind of device and its number."""

    def __init__(self, kind: str = "cpu", index: int = 0) -> None:
        self._kind, self._index = kind, index

    def set_place(self, place: Place) -> None:
        """Fill in a bare `Place()`. The others may be shared among tensors, so they stay as they are."""
        if type(self) is not Place:
            raise TypeError(f"set_place needs a bare Place(), not a {type(self).__name__}.")
        self._kind, self._index = place._kind, place._index

    def is_cpu_place(self) -> bool:
        return self._kind == "cpu"

    def is_gpu_place(self) -> bool:
        return self._kind == "gpu"

    def is_cuda_pinned_place(self) -> bool:
        return self._kind == "gpu_pinned"

    def is_custom_place(self) -> bool:
        return self._kind not in ("cpu", "gpu", "gpu_pinned")

    def is_xpu_place(self) -> bool:
        return False

    is_ipu_place = is_xpu_pinned_place = is_xpu_place

    def get_device_id(self) -> int:
        return self._index

    gpu_device_id = custom_device_id = get_device_id

    def get_device_type(self) -> str:
        return self._kind

    custom_device_type = get_device_type

    @property
    def _label(self) -> str:
        return self._kind if self._kind in ("cpu", "gpu_pinned") else f"{self._kind}:{self._index}"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Place) and self._label == other._label)

    _equals = __eq__

    def __hash__(self) -> int:
        return hash(self._kind)

    def __repr__(self) -> str:
        return f"Place({self._label})"


class CPUPlace(Place):
    """The host, as a device for tensors. The string "cpu" means the same.

    Example:
        >>> paddle.to_tensor([1], place=paddle.CPUPlace()).place
        Place(cpu)
    """

    def __init__(self) -> None:
        super().__init__("cpu")


class CUDAPlace(Place):
    """One GPU."""

    def __init__(self, id: int = 0) -> None:
        super().__init__("gpu", id)
        jax_device(self)


class CUDAPinnedPlace(Place):
    """Host memory that feeds a GPU.

    `Tensor.pin_memory()` puts a tensor there.

    Example:
        >>> paddle.CUDAPinnedPlace()
        Place(gpu_pinned)
    """

    def __init__(self) -> None:
        super().__init__("gpu_pinned")


class CustomPlace(Place):
    """One device of any other JAX platform, such as "tpu"."""

    def __init__(self, type: str, id: int = 0) -> None:
        super().__init__(type, id)
        jax_device(self)


_GPU_MEMORY_SHARE = 0.92
# The place that was current first, and the one that is now.
_first: Place | None = None
_chosen: Place | None = None
_started = False
# Set once a second place is in use. Until then, places cost each op one test of this.
several = False
# In a job a rank sees only its own GPU, which scripts call by this number.
rank_index: int | None = None


class _Visit(threading.local):
    """Where this thread makes tensors for a while. If it `insists`, ops run there wherever their inputs lie."""

    place: Place | None = None
    insists = False
    # For the keys of kernels: the current platform, or None for the first one.
    key: str | None = None


visit = _Visit()


def _grow_on_demand() -> None:
    """JAX would take three quarters of a GPU at once, and never more. Paddle takes what it needs."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    if "XLA_CLIENT_MEM_FRACTION" not in os.environ:  # JAX refuses both spellings together
        # The flag sizes Paddle's first block and sets no limit, so only a larger one counts.
        most = max(flags.get("FLAGS_fraction_of_gpu_memory_to_use"), _GPU_MEMORY_SHARE)
        os.environ.setdefault("XLA_PYTHON_CLIENT_MEM_FRACTION", str(most))


def devices(kind: str | None = None) -> list[Any]:
    """This process's JAX devices of a platform, or of the best one. The first call starts the back end."""
    global _started
    if not _started:
        _grow_on_demand()
    _started = True
    allocator.tune()
    try:
        workers.start()
        return jax.local_devices(backend=kind)
    except RuntimeError:
        if kind is None:
            raise
        return []


def has_started() -> bool:
    return _started


def has_cuda() -> bool:
    """Whether the current device is one of NVIDIA's."""
    return platform() == "gpu" and "cuda" in current_device().client.platform_version


def _selected_gpu() -> int:
    return int(flags.get("FLAGS_selected_gpus").partition(",")[0] or 0)


def jax_device(place: Place) -> Any:
    found = devices("cpu" if traits(place).on_host else place._kind)
    if place._index == rank_index and len(found) == 1:
        return found[0]
    if not 0 <= place._index < len(found):
        remedy = " Install the `cuda` extra to use an NVIDIA GPU." if place.is_gpu_place() and not found else ""
        raise ValueError(f"There is no device {place._label}: JAX sees {len(found)} of that kind.{remedy}")
    return found[place._index]


def as_place(spelling: Any) -> Place:
    """A Place from a Place or a string such as "cpu" or "gpu:1"."""
    if isinstance(spelling, Place):
        return spelling
    match = re.fullmatch(r"([a-z_]+)(?::(\d+))?", spelling.lower()) if isinstance(spelling, str) else None
    if match is None:
        raise ValueError(f"{spelling!r} is not a device; use a Place or a string such as 'cpu' or 'gpu:0'")
    kind = match[1]
    index = int(match[2]) if match[2] else _selected_gpu() if kind in ("gpu", "cuda") else 0
    if kind == "cpu":
        return CPUPlace()
    if kind == "gpu_pinned":
        return CUDAPinnedPlace()
    return CUDAPlace(index) if kind in ("gpu", "cuda") else CustomPlace(kind, index)


def gpu_place(device: int | str | Place | None) -> Place:
    """What `cuda(device)` means. None is the current GPU, or else the selected one."""
    if device is None:
        return current_place() if current_place().is_gpu_place() else as_place("gpu")
    return as_place(device) if isinstance(device, str | Place) else CUDAPlace(device)


def first_place() -> Place:
    """Where the values lie that name no place."""
    return current_place() if _first is None or settings.forked else _first


def current_place() -> Place:
    if settings.forked:
        return CPUPlace()
    if visit.place is not None:
        return visit.place
    if _chosen is None:
        select(as_place(devices()[0].platform))
    assert _chosen is not None
    return _chosen


def current_device() -> Any:
    return jax_device(current_place())


def platform() -> str:
    """The kind of device that ops are lowered for: "cpu", "gpu" or "tpu"."""
    return "cpu" if settings.forked else (visit.place or _chosen or current_place())._kind


def traits(place: Place | None = None) -> Traits:
    """Those of `place`, or of the platform that ops are lowered for."""
    return _traits_of(platform() if place is None else place._kind)


def admit(place: Place) -> str | None:
    """Note that values may lie on `place`, and return its `visit.key`."""
    global several
    first = first_place()
    if place == first or settings.forked or (traits(place).on_host and traits(first).on_host):
        return None
    several = True
    return None if place._kind == first._kind else place._kind


def select(place: Place) -> None:
    """Make new tensors on `place` from now on."""
    global _first, _chosen
    _first = _first or place
    _chosen, _Visit.key = place, admit(place)


@contextlib.contextmanager
def visiting(place: Place, insists: bool = True) -> Iterator[None]:
    """Have this thread compute on `place` inside a `with` block, as a predictor does."""
    key, before = admit(place), vars(visit).copy()
    try:
        if several:
            vars(visit).update(place=place, key=key, insists=insists)
        yield
    finally:
        if several:
            vars(visit).clear()
            vars(visit).update(before)


_clients: list[Any] = []


def _before_fork() -> None:
    _clients[:] = backends().values() if _started and not settings.forked else ()


def _after_fork() -> None:
    global several
    settings.forked |= _started
    several &= not settings.forked
    for client in _clients:  # destroying one at exit would join threads that the child does not have
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(client))


forks.in_child(_after_fork, before=_before_fork)
