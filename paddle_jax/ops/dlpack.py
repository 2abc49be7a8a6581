"""DLPack: tensors that share memory with other array libraries. On the host, either side may write to it."""

import ctypes
import enum
import types
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import array_of, storage_of, strides_of, value_of, view_of
from .._core.dispatch import borrowing, mutation
from .._core.dispatch.convert import aligned_copy
from .._core.dispatch.registry import method
from .._core.ir.value import Value
from .._core.place import as_place, current_place
from .._core.runtime import exchange
from .._core.tensor import Storage, Tensor, wrap
from .._core.tracing.capture import not_repeatable

__all__ = ["from_dlpack", "to_dlpack"]


class DLDeviceType(enum.IntEnum):
    kDLCPU = 1
    kDLCUDA = 2
    kDLCUDAHost = 3
    kDLOpenCL = 4
    kDLVulkan = 7
    kDLMetal = 8
    kDLVPI = 9
    kDLROCM = 10
    kDLExtDev = 12
    kDLOneAPI = 14


class _Header(ctypes.Structure):
    """How DLPack's description of an array begins."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
    )


# By a capsule's name, where that lies in it. A versioned one has its flags just before.
_HEADER_OFFSETS = {b"dltensor": 0, b"dltensor_versioned": 32}
_READ_ONLY_FLAG, _UNSIGNED_CODE = 1, 1
# NumPy passes these as unsigned integers, and the capsule's code for the type is changed.
_CODES = {
    dtypes.BFLOAT16: 4, dtypes.as_numpy(dtypes.float8_e4m3fn): 10, dtypes.as_numpy(dtypes.float8_e5m2): 12,
}  # fmt: skip


def _python_api(name: str, result: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, ctypes.py_object, ctypes.c_char_p)((name, ctypes.pythonapi))


def _opened(capsule: Any) -> tuple[_Header, bool]:
    """A capsule's header, and whether it forbids writes."""
    is_valid = _python_api("PyCapsule_IsValid", ctypes.c_int)
    name = next((name for name in _HEADER_OFFSETS if is_valid(capsule, name)), None)
    if name is None:
        raise ValueError(
            "(InvalidArgument) from_dlpack takes an object with __dlpack__, or a DLPack capsule that has not "
            f"been used yet; got {capsule!r}."
        )
    address = _python_api("PyCapsule_GetPointer", ctypes.c_void_p)(capsule, name) + _HEADER_OFFSETS[name]
    flags = _HEADER_OFFSETS[name] and ctypes.c_uint64.from_address(address - 8).value
    return _Header.from_address(address), bool(flags & _READ_ONLY_FLAG)


def _producer(capsule: Any) -> Any:
    """A bare capsule, as the object that NumPy and JAX take."""
    device = tuple(_opened(capsule)[0].device)
    return types.SimpleNamespace(__dlpack__=lambda **options: capsule, __dlpack_device__=lambda: device)


def _host_memory(source: Any) -> np.ndarray:
    if isinstance(source, np.ndarray):
        return source
    try:
        capsule = source.__dlpack__(max_version=(1, 0))
    except TypeError:  # from before version 1
        capsule = source.__dlpack__()
    header, is_read_only = _opened(capsule)
    dtype = next((each for each, code in _CODES.items() if code == header.code), None)
    if dtype is not None:
        header.code = _UNSIGNED_CODE
    array = np.from_dlpack(_producer(capsule))
    if not is_read_only and not array.flags.writeable:  # NumPy takes a capsule without a version as read-only
        interface = array.__array_interface__ | {"data": (array.ctypes.data, False)}
        array = np.asarray(types.SimpleNamespace(__array_interface__=interface, owner=array))
    return array if dtype is None else array.view(dtype)


def _imported(source: Any, must_share: bool) -> Tensor:
    if isinstance(source, jax.Array):  # it never changes
        value = exchange.borrow(source)
    elif source.__dlpack_device__()[0] in (DLDeviceType.kDLCPU, DLDeviceType.kDLCUDAHost):
        return borrowing.over(_host_memory(source))
    elif must_share:
        raise BufferError("from_dlpack: another library's device memory is always copied; leave out copy=False.")
    else:
        with jax.enable_x64(True):
            value = exchange.borrow(jnp.copy(jax.dlpack.from_dlpack(source)).block_until_ready())
    if value.dtype not in dtypes.PUBLIC:
        raise BufferError(f"from_dlpack: a Tensor cannot have the dtype {value.dtype}.")
    return wrap(value)


def from_dlpack(dlpack: Any, *, device: Any = None, copy: bool | None = None) -> Tensor:
    """A tensor over the memory of a capsule or of an object with `__dlpack__`.

    On the host, a write on either side shows on the other. `copy=True` gives a tensor of its own, which is faster.
    """
    if isinstance(dlpack, Tensor):
        _refuse_history(dlpack)
        tensor = mutation.detach(dlpack)
    else:
        source = dlpack if hasattr(dlpack, "__dlpack__") else _producer(dlpack)
        target = current_place() if device is None else as_place(device)
        if copy is False and (source.__dlpack_device__()[0] == DLDeviceType.kDLCUDA) != target.is_gpu_place():
            raise BufferError(f"from_dlpack: the data cannot reach {target} with copy=False.")
        tensor = _imported(source, must_share=copy is False)
    if copy:
        tensor = wrap(Value(aligned_copy(array_of(tensor))) if isinstance(dlpack, jax.Array) else value_of(tensor))
    if device is not None:
        mutation.move(tensor, as_place(device))
    return tensor


def shared_array(x: Tensor) -> np.ndarray | None:
    """`x` as an array over its storage's memory, in the integers that stand for its dtype where NumPy lacks it."""
    known, strides, storage = borrowing.memory_of(x), strides_of(x), storage_of(x)
    storage.unwatch()
    is_row_major = type(storage) is Storage or getattr(storage, "memory", np.empty(0)).flags.c_contiguous
    if x.is_dist() or (known is None and view_of(x) is not None and (strides is None or not is_row_major)):
        return None
    try:
        offset = x.offset if known is None else 0
    except NotImplementedError:  # a view in another dtype
        return None

    def part(memory: np.ndarray) -> np.ndarray:
        if known is not None or view_of(x) is None:
            return _for_numpy(memory if known is None else known)
        memory, steps = _for_numpy(memory), [each * memory.itemsize for each in strides or ()]
        return np.ndarray(x.shape, memory.dtype, memory, offset, steps)

    return borrowing.lent(x, part)


def _for_numpy(array: np.ndarray) -> np.ndarray:
    return array.view(f"u{array.itemsize}") if array.dtype in _CODES else array


def _exported(x: Tensor, copy: bool | None = None, **options: Any) -> Any:
    not_repeatable("memory that is shared with another library")
    if __dlpack_device__(x)[0] != DLDeviceType.kDLCPU:
        with jax.enable_x64(True):
            return exchange.lend(value_of(x)).__dlpack__(copy=copy, **options)
    array = None if copy else shared_array(x)
    if array is None or not (array.flags.writeable or options.get("max_version")):
        if copy is False:
            raise BufferError("This Tensor's memory cannot be shared; leave out copy=False.")
        array = _for_numpy(aligned_copy(array_of(x)))
    capsule = array.__dlpack__(**{name: each for name, each in options.items() if each is not None})
    if (code := _CODES.get(dtypes.as_numpy(x.dtype))) is not None:
        _opened(capsule)[0].code = code
    return capsule


def to_dlpack(x: Tensor) -> Any:
    """A capsule over the tensor's memory. It can be used once."""
    if not isinstance(x, Tensor):
        raise TypeError(f"to_dlpack takes a Tensor, got {type(x).__name__}.")
    return _exported(x)


def _refuse_history(x: Tensor) -> None:
    if not x.stop_gradient:
        raise BufferError("DLPack cannot carry a gradient; export tensor.detach().")


@method
def __dlpack__(
    self: Tensor,
    *,
    stream: int | None = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[int, int] | None = None,
    copy: bool | None = None,
) -> Any:
    _refuse_history(self)
    device = None if dl_device is None else (dl_device[0], dl_device[1] or 0)
    return _exported(self, copy, stream=stream, max_version=max_version, dl_device=device)


@method
def __dlpack_device__(self: Tensor) -> tuple[DLDeviceType, int]:
    if not current_place().is_gpu_place():
        return DLDeviceType.kDLCPU, 0
    return DLDeviceType.kDLCUDA, current_place().gpu_device_id()
