"""Tensors over host memory that other code may read and write at any time.

Ops run later than they are called, so they cannot use such memory. They get a copy, which each read of the tensor
compares with the memory and renews; a write is computed at once and copied back.
"""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, place
from ..base.recorder import current
from ..ir.value import Value
from ..runtime.tape import Tape, state
from ..tensor import Storage, Tensor, borrowed, clock, share, wrap
from .convert import aligned_copy

_FEW_BYTES = 1 << 14
# Nothing tells when an address is no longer used. Most are only read or compared, once, and are those of weights.
_LOOKS_AFTER_AN_ADDRESS = 32


def _same_bits(a: np.ndarray, b: np.ndarray) -> bool:
    if a.nbytes <= _FEW_BYTES:
        return a.tobytes() == b.tobytes()
    words = f"u{min(a.itemsize, 8)}"
    return bool((a[..., None].view(words) == b[..., None].view(words)).all())


class Window:
    """Takes a view whose own part of the memory is known, so that using it costs no pass over the whole."""

    def __init__(self, take: Callable[[Tensor], Tensor], storage: Any, memory: np.ndarray) -> None:
        # A storage that is lent a second time has other memory, in which this window does not lie.
        self._take, self.memory, self.whole = take, memory, weakref.ref(storage.memory)
        self.seen, self.seen_at = aligned_copy(memory), storage.changed_at

    def __call__(self, whole: Tensor) -> Tensor:
        return self._take(whole)


def _interrupt() -> None:
    current.top.interrupt("a write to memory that is shared with another library")


class BorrowedStorage(Storage):
    """Any storage can become one and cease to, so that the tensors on it need not be found."""

    memory: np.ndarray
    # What `value` holds. Until the first read it is None, and `value` is good only for its shape and dtype.
    seen: np.ndarray | None
    # For memory that is ours, the arrays through which it was lent. None if it is somebody else's.
    loans: list[weakref.ref[np.ndarray]] | None
    # How many more looks to take for the sake of an address. Once it has been written through, there is no end.
    looks_left: float

    @staticmethod
    def make(storage: Any, memory: np.ndarray, seen: np.ndarray | None, loans: list[Any] | None) -> None:
        storage.memory, storage.seen, storage.loans, storage.looks_left = memory, seen, loans, 0
        storage.__class__, key = BorrowedStorage, id(storage)
        borrowed[key] = weakref.ref(storage, lambda _, forget=borrowed.pop: forget(key, None))  # type: ignore[misc]

    def _leave(self) -> None:
        borrowed.pop(id(self), None)
        self.__class__ = Storage  # type: ignore[assignment]
        self.changed_at = next(clock)  # windows were read apart from `value`
        del self.memory, self.seen, self.loans, self.looks_left

    def _is_returned(self) -> bool:
        return self.loans is not None and not self.looks_left and all(each() is None for each in self.loans)

    def has_window(self, take: Any) -> bool:
        return type(take) is Window and take.whole() is self.memory

    def look(self, tensor: Tensor | None = None) -> None:
        """Take in what others have written, as far as `tensor` could show it."""
        view = None if tensor is None else tensor._view
        window: Any = view and next(
            (cut.take for cut in view.cut.chain()[::-1] if self.has_window(cut.take)), None
        )
        if view and window:
            if not _same_bits(window.memory, window.seen):
                _interrupt()
                window.seen, self.changed_at = aligned_copy(window.memory), next(clock)
            elif view.seen_at == window.seen_at == self.changed_at:
                return
        is_returned = self._is_returned() and current.top.capture is None
        if self.seen is None or not _same_bits(self.memory, self.seen):
            if self.seen is not None:
                _interrupt()
                self.changed_at, self.looks_left = next(clock), self.looks_left and math.inf
            copy = aligned_copy(self.memory)
            self.value, self.seen = Value(copy), copy
        self.looks_left = max(self.looks_left - 1, 0)
        if window:
            window.seen_at = self.changed_at
        if is_returned:
            self._leave()

    def replace(self, value: Value) -> None:
        if 0 < self.looks_left < math.inf:  # so that training is not slowed by an address that was only read
            self.looks_left = 0 if _same_bits(self.memory, self.seen) else math.inf  # type: ignore[arg-type]
        memory, has_elements = self.memory, value.settled().data is not None or isinstance(value.producer, Tape)
        fits = has_elements and (value.shape, value.dtype) == (memory.shape, memory.dtype)
        if fits and memory.flags.writeable and not self._is_returned():
            _interrupt()
            array = value.numpy()
            np.copyto(memory, array)
            self.value, self.seen, self.changed_at = value, array, next(clock)
        else:
            self.look()  # a write that fails brings this value back
            if type(self) is BorrowedStorage:
                self._leave()
            Storage.replace(self, value)


def over(memory: np.ndarray) -> Tensor:
    """A tensor that lies in `memory`. If that is read-only, the first write moves the tensor to its own."""
    if memory.dtype not in dtypes.PUBLIC:
        raise BufferError(f"A Tensor cannot share memory of the dtype {memory.dtype}.")
    current.top.interrupt("a tensor over memory that is shared with another library")
    memory = memory.view(np.ndarray)  # the owner may reshape its own array
    tensor = wrap(Value(memory))
    BorrowedStorage.make(tensor._storage, memory, None, None)
    return tensor


def over_array(array: Any) -> Tensor:
    """`over`, for Paddle's `zero_copy=True`. As elsewhere in Paddle, uint16 stands for bfloat16."""
    array = np.asarray(array)
    return over(array.view(dtypes.BFLOAT16) if array.dtype == dtypes.UINT16 else array)


def _host_copy(storage: Any, array: np.ndarray) -> np.ndarray:
    """A copy of `array`, at the storage's address if one was ever given out."""
    memory = getattr(storage, "addressed", None)
    if memory is None or (memory.shape, memory.dtype) != (array.shape, array.dtype):
        return aligned_copy(array)
    np.copyto(memory, array)
    return memory  # type: ignore[no-any-return]


def address(storage: Any) -> int:
    """Where the elements lie on the host, in row-major order. It stays valid as long as the storage."""
    current.top.interrupt("the address of a tensor")
    storage.unwatch()
    array = share(storage)._value.numpy()
    if type(storage) is Storage and place.traits(storage.value.place).on_host:
        BorrowedStorage.make(storage, _host_copy(storage, array), array, [])
    if type(storage) is BorrowedStorage and storage.memory.flags.c_contiguous:
        memory = storage.memory
        if storage.loans is None:
            return memory.ctypes.data
        storage.looks_left = max(storage.looks_left, _LOOKS_AFTER_AN_ADDRESS)
    else:
        memory = _host_copy(storage, array)
    vars(storage)["addressed"] = memory
    return memory.ctypes.data


def move(x: Tensor, copy: Callable[[np.ndarray], np.ndarray]) -> None:
    """Make the storage of `x` lie in `copy` of its elements from now on."""
    x._storage.unwatch()
    array = share(x._storage)._value.numpy()
    BorrowedStorage.make(x._storage, copy(array), array, None)


def lent(x: Tensor, part: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """`part` of the memory of the storage of `x`, which stays shared as long as the result lives."""
    storage: Any = x._storage
    storage.unwatch()
    if storage.is_sparse:
        storage.replace(storage.value)
    if type(storage) is Storage:
        seen = storage.value.numpy()
        memory = _host_copy(storage, seen)
        loan = part(memory).view()
        BorrowedStorage.make(storage, memory, seen, [weakref.ref(loan)])
        return loan
    loan = part(storage.memory).view()
    if storage.loans is not None:
        storage.loans = [*(each for each in storage.loans if each() is not None), weakref.ref(loan)]
    return loan


def memory_of(x: Tensor) -> np.ndarray | None:
    """The borrowed memory that is exactly `x`, if that is known and no history or capture is in the way."""
    storage, view = x._storage, x._view
    if type(storage) is not BorrowedStorage or not x._stop or current.top.capture is not None:
        return None
    if 0 < storage.looks_left < math.inf:  # our own write would pass for one through the address
        return None
    if view is None:
        return storage.memory
    take: Any = view.cut.take
    return take.memory if storage.has_window(take) and x._base(view)._stop else None


def write_part(x: Tensor, index: Any, source: Tensor) -> bool:
    """Write `x[index] = source`, for a basic index, straight to borrowed memory, if that is all there is to it."""
    memory = memory_of(x)
    if memory is None or not memory.flags.writeable or (state.grad_enabled and not source._stop):
        return False
    array = source._value.numpy()
    if type(x._storage) is not BorrowedStorage:  # reading `source` found that the loan had ended
        return False
    try:
        memory[index] = array
    except (IndexError, ValueError):
        return False
    x._storage.changed_at = next(clock)
    return True


def look_at_all() -> None:
    """Before a capture, which would take an earlier write for one that was made while it watched."""
    for reference in list(borrowed.values()):
        if (storage := reference()) is not None and storage.seen is not None:
            storage.look()
