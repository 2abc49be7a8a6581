"""Small writes to large arrays on the host.

Values never change, so such a write is a new value: the old one, and a patch. It is worked out when it is first
read. By then the old value is usually gone, and its memory can be overwritten; if not, it is copied.
"""

from __future__ import annotations

import math
import sys
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import place
from ..base import interrupts, meshes
from ..base.recorder import active, current
from ..ir.value import Lazy, Value
from ..runtime.tape import state
from ..tensor import Storage, Tensor, clock
from .convert import ALIGN_FROM_BYTES, aligned_copy, is_aligned

# From here, a copy costs more than a flush.
LARGE_BYTES = 1 << 20
_MOST_WAITING = 64
_MANY_ROWS = 256
# From an array to a NumPy view of it.
Narrowing = Callable[[np.ndarray], np.ndarray]


class Patch(NamedTuple):
    """`array[index] = elements`, after narrowing the array along `path`. Doing it twice does no harm."""

    path: Sequence[Narrowing]
    index: Any
    elements: Value
    # A write whose elements fail is undone, where the result of a function fails too.
    is_write: bool = False
    # Which of the elements count.
    used: Any = ...


def is_recorded() -> bool:
    """Whether ops are being noted for later, so that all must go through the tape."""
    top = current.top if active else None
    return top is not None and (top.capture is not None or top.stager is not None or not top.has_values)


def size_in_bytes(value: Value) -> int:
    return math.prod(value.shape) * value.dtype.itemsize


def _memory(array: Any) -> Any:
    return array if array.base is None else array.base


def _holders(holder: object, name: str) -> tuple[int, int, int]:
    """How many hold the value `name` of `holder`, its array, and the array that owns that memory."""
    value, count = getattr(holder, name), sys.getrefcount
    return count(value), count(value.data), _ALONE[2] if value.data.base is None else count(value.data.base)


def _is_unshared(holder: object, name: str) -> bool:
    return _holders(holder, name) == _ALONE


def _apart(value: Value) -> Value:
    """`value`, sure to keep no larger array from being overwritten."""
    array = value.data
    return Value(array.copy()) if type(array) is np.ndarray and array.base is not None else value


def _assign(array: np.ndarray, index: Any, elements: np.ndarray) -> None:
    """`array[index] = elements`. NumPy moves many rows four times as fast if it takes each for one element."""
    if (
        type(index) is np.ndarray
        and index.dtype.kind == "i"
        and elements.size > index.size >= _MANY_ROWS
        and elements.shape == (*index.shape, *array.shape[1:])
        and elements.dtype == array.dtype
        and array.flags.c_contiguous
    ):
        row = np.dtype((np.void, array.nbytes // len(array)))
        array.reshape(-1).view(row).put(index, elements.ravel().view(row))
    else:
        array[index] = elements


class Patched(Lazy):
    """`before` with `patch` applied. Whoever comes in halfway holds the old array, and so works on a copy."""

    __slots__ = ("before", "patch", "waiting")
    is_overwritten = True

    def __init__(self, before: Value, patch: Patch) -> None:
        super().__init__(before.shape, before.dtype)
        self.before, self.patch = before, patch._replace(elements=_apart(patch.elements))
        self.waiting: int = 0
        if type(before) is Patched and before.on_host() is None:
            self.waiting = before.waiting + 1
            if self.waiting >= _MOST_WAITING:
                before.get()
                self.waiting = 0
        if patch.elements.data is None:
            _waiting.add(self)

    def _is_read_by_tape(self) -> bool:
        array = self.before.data
        if type(array) is not np.ndarray or array.nbytes < LARGE_BYTES or is_recorded():
            return False
        memory = _memory(array)
        return any(type(each) is np.ndarray and _memory(each) is memory for each in state.tape.recording.leaves)

    def _is_alone(self) -> bool:
        """Whether nothing could notice a write to the old array, and it is fit to be kept."""
        if type(self.before.data) is not np.ndarray or not _is_unshared(self, "before"):
            return False
        if type(self.before) is Patched:
            return True
        array, memory = self.before.data, _memory(self.before.data)
        return type(memory) is np.ndarray and memory.flags.owndata and array.flags.carray and is_aligned(array)

    def on_host(self) -> np.ndarray | None:
        if self.data is None:
            waits = self.patch.elements.data is None or (
                self.before.data is None and self.before.on_host() is None
            )
            if waits or (not self._is_alone() and self._is_read_by_tape()):
                return None
        return self.get()  # type: ignore[no-any-return]

    def get(self) -> Any:
        patch = self.patch
        if self.data is not None:
            return self.data
        is_void = patch.is_write and patch.elements.failed
        if not is_void:
            patch.elements.get()
            if getattr(patch.elements.data, "base", None) is not None:
                patch = self.patch = patch._replace(elements=_apart(patch.elements))
        self.before.get()
        if not self._is_alone() and size_in_bytes(self) >= LARGE_BYTES:
            if self._is_read_by_tape():
                state.tape.flush()
            state.tape.wait()
            interrupts.free_finished_arguments()
        array = self.before.data if self._is_alone() else aligned_copy(self.before.numpy())
        if self.data is not None:  # a signal handler has been here
            return self.data
        if not is_void:
            part = array
            for narrow in patch.path:
                part = narrow(part)
            _assign(part, patch.index, patch.elements.numpy()[patch.used])
        self.data, self.before, self.patch = array, _NOTHING, _DONE
        return array


_NOTHING = Value(np.zeros(0))
_DONE = Patch((), ..., _NOTHING)
_waiting: weakref.WeakSet[Patched] = weakref.WeakSet()
_ALONE: tuple[int, int, int] = _holders(Patched(Value(np.zeros(1)[:]), _DONE), "before")


def is_kept_on_host(x: Tensor, least_bytes: int = LARGE_BYTES) -> bool:
    """Whether the storage of `x` is large, and may be changed without the tape."""
    storage = x._storage
    if type(storage) is not Storage or is_recorded() or size_in_bytes(storage.value) < least_bytes:
        return False
    if place.several and not storage.value.place == place.first_place() == place.current_place():
        return False
    return place.traits().on_host and not (meshes.in_use and state.tape.mesh_of(storage.value) is not None)


def suits(x: Tensor, *inputs: Tensor) -> bool:
    """Whether to write to `x` by a patch that is made of `inputs`. In a training step, the tape does better."""
    whole = x._storage.value
    if is_recorded() or size_in_bytes(whole) < ALIGN_FROM_BYTES:
        return False
    values = [each._value for each in inputs]
    is_pending = any(each.data is None and each.on_host() is None for each in values)
    if not is_kept_on_host(x, LARGE_BYTES if is_pending else 0):
        return False
    if state.grad_enabled and not all(each._stop for each in (x, *inputs)):
        return False
    if meshes.in_use and any(state.tape.mesh_of(each) is not None for each in values):
        return False
    if is_pending and state.tape.recording.first_tracked is not None:
        return False
    return isinstance(whole, Lazy) or (type(whole.data) is np.ndarray if is_pending else whole.data is not None)


def overwrite(x: Tensor, index: Any, source: Tensor) -> bool:
    """Write `x[index] = source` at once, if `x` has been patched before and nothing else could notice."""
    storage = x._storage
    if active or place.several or type(storage) is not Storage or x._view is not None:
        return False
    if not (x._stop and source._stop) and state.grad_enabled:
        return False
    elements = source._value.on_host()
    if elements is None or type(storage.value) is not Patched or storage.value.on_host() is None:
        return False
    if not _is_unshared(storage, "value"):
        return False
    try:
        storage.value.data[index] = elements
    except (IndexError, ValueError):
        return False
    storage.changed_at = next(clock)
    return True


def settle() -> None:
    """Compute what patches wait for. Call it before a stretch in which the tape must not be cut."""
    if _waiting:
        if any(each.patch.elements.data is None and not each.patch.elements.failed for each in list(_waiting)):
            state.tape.flush()
        _waiting.clear()
