"""Immutable array values, computed or still pending."""

from __future__ import annotations

import contextvars
import copy
import functools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from .. import place
from ..base import meshes, settings
from ..place import Place
from .padded import Padded

Shape: TypeAlias = tuple[int, ...]


class ArrayType(NamedTuple):
    shape: Shape
    dtype: np.dtype
    # A Python number: it adopts the dtype of the arrays that it meets.
    weak: bool = False


class Producer(Protocol):
    def flush(self) -> None: ...


class Unchecked(Protocol):
    def before_read(self, data: Any) -> None: ...


# The steps whose results are at hand before their checks have been heard; see `verdicts.py`.
unchecked: list[Unchecked] = []


class Failure:
    """Stands in for the producer of a value that could not be computed."""

    def __init__(self, error: Exception) -> None:
        self.error = error

    def flush(self) -> None:
        raise copy.copy(self.error)


class Value:
    """An array that never changes. `data` is a NumPy, JAX or `Padded` array, or None until `producer` has run."""

    __slots__ = ("__weakref__", "data", "dtype", "home", "producer", "seen", "shape", "slot", "was_fed")
    data: Any
    dtype: np.dtype
    shape: Shape
    # Unset for the first place, so that a process with one device pays nothing.
    home: Place
    producer: Producer
    slot: int
    # `data` as NumPy sees it, once `on_host` has been asked for that.
    seen: np.ndarray
    # Set once a host array has been the input of a program.
    was_fed: bool
    # Whether its successor is likely to take over its memory on the host; see `patches.py`.
    is_overwritten = False

    def __init__(self, data: Any) -> None:
        self.data = data
        self.shape = data.shape
        self.dtype = data.dtype
        if place.several:
            self.home = place.current_place()

    @property
    def place(self) -> Place:
        """The device that it belongs to. A host array may wait to be uploaded there until it is used."""
        return getattr(self, "home", None) or place.first_place()

    def get(self) -> Any:
        """The array, wherever it lives."""
        while self.data is None:
            self.producer.flush()
        if unchecked:
            for each in unchecked.copy():
                each.before_read(self.data)
        return np.asarray(self.data) if type(self.data) is Padded else self.data

    def numpy(self) -> np.ndarray:
        """The array on the host, without a copy where possible. Never write to it."""
        data = self.data
        return data if type(data) is np.ndarray else meshes.to_host(self.get())

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """A copy of some rows, on the host. An id past the end gives the last."""
        return self.numpy().take(ids, 0, mode="clip")

    def on_host(self) -> np.ndarray | None:
        """The array if reading it takes neither a flush nor a transfer."""
        data = self.data
        if data is None or type(data) is np.ndarray:
            return data
        if (seen := getattr(self, "seen", None)) is not None:
            return seen  # type: ignore[no-any-return]
        if meshes.in_use and meshes.mesh_of(data) is not None:
            return None
        if not (settings.forked or place.traits(self.place if place.several else None).on_host):
            return None
        self.seen = np.asarray(data)
        return self.seen

    def settled(self) -> Value:
        """Itself. If `data` is then None, it is on a tape or has no elements."""
        return self

    @property
    def failed(self) -> bool:
        return self.data is None and type(self.producer) is Failure


class Zeros(Value):
    """Zeros that take no memory, and that gradient accumulation knows to skip."""

    __slots__ = ()


class Lazy(Value):
    """Works itself out on the host, in `get`, when it is first needed. Often it is overwritten before that."""

    __slots__ = ()

    def __init__(self, shape: Shape, dtype: np.dtype) -> None:
        self.data, self.shape, self.dtype, self.producer = None, shape, dtype, _NO_MEMORY

    def settled(self) -> Value:
        self.get()
        return self

    def on_host(self) -> np.ndarray | None:
        return self.get()  # type: ignore[no-any-return]


class _NoMemory:
    def flush(self) -> None:
        raise RuntimeError(
            "(PreconditionNotMet) This tensor holds no memory: it was cleared, or was made under LazyGuard. "
            "Give it values with set_value() or initialize()."
        )


_NO_MEMORY = _NoMemory()


class Unallocated(Value):
    """A shape and a dtype without elements. Reading it raises."""

    __slots__ = ()

    def __init__(self, shape: Shape, dtype: np.dtype) -> None:
        self.data, self.shape, self.dtype, self.producer = None, shape, dtype, _NO_MEMORY
        if place.several:
            self.home = place.current_place()


def zeros(shape: Shape, dtype: np.dtype) -> Zeros:
    return _zeros(shape, dtype, place.current_place() if place.several else None)


@functools.lru_cache(maxsize=1024)
def _zeros(shape: Shape, dtype: np.dtype, where: Place | None) -> Zeros:
    return Zeros(np.broadcast_to(np.zeros((), dtype), shape))


def meeting_place(values: Iterable[Value]) -> Place:
    """Where an op on `values` runs, as in Paddle: on the first accelerator among them, else where they are."""
    found = None
    for value in values:
        if (where := value.place) is not found and not where.is_cuda_pinned_place():
            if not where.is_cpu_place():
                return where
            found = where
    return found or place.current_place()


SILENT = contextvars.Context()
SILENT.run(np.seterr, all="ignore")


def quietly(function: Callable[..., Any], *args: Any) -> Any:
    """Call a NumPy function with its warnings about overflow and NaN off; cheaper than `np.errstate`."""
    return SILENT.copy().run(function, *args)
