"""Python's `multiprocessing`. Once this is imported, a tensor that is sent to another process shares its memory.

That memory is a file, which lasts as long as the sender's tensor. A receiver that comes later gets the elements
as they were sent.
"""

import ctypes
import mmap
import multiprocessing
import os
import tempfile
import weakref
from multiprocessing import *  # noqa: F403
from multiprocessing.reduction import ForkingPickler
from multiprocessing.util import Finalize
from typing import Any

import numpy as np

from .._core import place
from .._core.access import set_storage, storage_of, value_of
from .._core.dispatch import borrowing
from .._core.tensor import Tensor
from ..nn import Parameter
from ..ops.dlpack import shared_array

__all__ = list(multiprocessing.__all__)

_FOLDER = "/dev/shm" if os.path.isdir("/dev/shm") else None


class _Mapping:
    """A file in memory. Python's `mmap` keeps a descriptor for each, and a model's tensors would use them up."""

    def __init__(self, path: str, size: int) -> None:
        libc, pointer, number = ctypes.CDLL(None, use_errno=True), ctypes.c_void_p, ctypes.c_int
        libc.mmap.restype, libc.munmap.argtypes = pointer, (pointer, ctypes.c_size_t)
        libc.mmap.argtypes = (pointer, ctypes.c_size_t, number, number, number, ctypes.c_int64)
        with open(path, "r+b") as file:
            address = libc.mmap(None, size, mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED, file.fileno(), 0)
        if address == pointer(-1).value:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), path)
        weakref.finalize(self, libc.munmap, address, size).atexit = False
        self.path, self.size, self.address = path, size, address
        self.__array_interface__ = {"version": 3, "shape": (size,), "typestr": "|u1", "data": (address, False)}


def _mapping_of(memory: Any) -> _Mapping | None:
    while isinstance(memory, np.ndarray):
        memory = memory.base
    return memory if isinstance(memory, _Mapping) else None


def _move_to_a_file(tensor: Tensor) -> None:
    def mapped(whole: np.ndarray) -> np.ndarray:
        descriptor, path = tempfile.mkstemp(prefix="paddle_jax_", dir=_FOLDER)
        try:
            with open(descriptor, "wb") as file:  # a full disk raises here, and not as a SIGBUS later
                file.write(whole.tobytes())
            mapping = _Mapping(path, whole.nbytes)
        except BaseException:
            os.unlink(path)
            raise
        Finalize(mapping, os.unlink, (path,), exitpriority=-10)
        return np.ndarray(whole.shape, whole.dtype, np.asarray(mapping))

    borrowing.move(tensor, mapped)


def _received(tensor: Tensor, path: str, size: int, offset: int, strides: tuple[int, ...]) -> Tensor:
    try:
        memory = np.asarray(_Mapping(path, size))
    except FileNotFoundError:
        return tensor
    value = value_of(tensor)
    set_storage(tensor, storage_of(borrowing.over(np.ndarray(value.shape, value.dtype, memory, offset, strides))))
    return tensor


def _copy(kind: type[Tensor], state: Any, where: tuple[Any, ...] | None) -> Tensor:
    tensor = object.__new__(kind)
    tensor.__setstate__(state)
    return tensor if where is None else _received(tensor, *where)


def _reduce(tensor: Tensor) -> tuple[Any, ...]:
    where = None
    if tensor.size and os.name == "posix" and place.traits().on_host and not tensor.is_dist():
        if _mapping_of(getattr(storage_of(tensor), "memory", None)) is None:
            _move_to_a_file(tensor)
        part = shared_array(tensor)
        if part is not None and (mapping := _mapping_of(vars(storage_of(tensor))["memory"])) is not None:
            where = mapping.path, mapping.size, part.ctypes.data - mapping.address, part.strides
    return _copy, (type(tensor), tensor.__getstate__(), where)


for _kind in (Tensor, Parameter):
    ForkingPickler.register(_kind, _reduce)
