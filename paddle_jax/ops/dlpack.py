"""DLPack: tensors that share memory with other array libraries. Neither side may write to that memory."""

import ctypes
import enum
from typing import Any

import jax
import numpy as np

from .._core import dtypes, exchange
from .._core.place import as_place, current_place
from .._core.registry import method
from .._core.tensor import Tensor, wrap
from .._core.value import Value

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


# By a capsule's name, where its device lies: after the data pointer, and after a header if it has a version.
_DEVICE_OFFSETS = {b"dltensor": 8, b"dltensor_versioned": 40}


def _python_api(name: str, result: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, ctypes.py_object, ctypes.c_char_p)((name, ctypes.pythonapi))


class _Capsule:
    """A bare capsule, as the object that NumPy and JAX take."""

    def __init__(self, capsule: Any) -> None:
        is_valid = _python_api("PyCapsule_IsValid", ctypes.c_int)
        name = next((name for name in _DEVICE_OFFSETS if is_valid(capsule, name)), None)
        if name is None:
            raise ValueError(
                "(InvalidArgument) from_dlpack takes an object with __dlpack__, or a DLPack capsule that has not "
                f"been used yet; got {capsule!r}."
            )
        address = _python_api("PyCapsule_GetPointer", ctypes.c_void_p)(capsule, name) + _DEVICE_OFFSETS[name]
        self._capsule, self._device = capsule, tuple((ctypes.c_int32 * 2).from_address(address))

    def __dlpack__(self, **options: Any) -> Any:
        return self._capsule

    def __dlpack_device__(self) -> tuple[int, ...]:
        return self._device


def _imported(source: Any) -> Value:
    if isinstance(source, jax.Array):
        return exchange.borrow(source)
    if source.__dlpack_device__()[0] == DLDeviceType.kDLCPU:
        try:
            return Value(np.from_dlpack(source))  # takes any alignment and strides
        except (BufferError, RuntimeError):
            pass  # NumPy has no bfloat16 or float8
    with jax.enable_x64(True):
        return exchange.borrow(jax.dlpack.from_dlpack(source))


def from_dlpack(dlpack: Any, *, device: Any = None, copy: bool | None = None) -> Tensor:
    """A tensor over the memory of a capsule or of an object with `__dlpack__`.

    Writes to the tensor do not reach the source. Pass `copy=True` if the source will be written to.
    """
    if isinstance(dlpack, Tensor):
        _refuse_history(dlpack)
        value = dlpack._value
    else:
        source = dlpack if hasattr(dlpack, "__dlpack__") else _Capsule(dlpack)
        target = current_place() if device is None else as_place(device)
        if copy is False and (source.__dlpack_device__()[0] == DLDeviceType.kDLCUDA) != target.is_gpu_place():
            raise BufferError(f"from_dlpack: the data cannot reach {target} with copy=False.")
        value = _imported(source)
        if value.dtype not in dtypes.PUBLIC:
            raise BufferError(f"from_dlpack: a Tensor cannot have the dtype {value.dtype}.")
    tensor = wrap(Value(value.numpy().copy()) if copy else value)
    if device is not None:
        tensor._place = as_place(device)
    return tensor


def to_dlpack(x: Tensor) -> Any:
    """A capsule over the tensor's present value. It can be used once."""
    if not isinstance(x, Tensor):
        raise TypeError(f"to_dlpack takes a Tensor, got {type(x).__name__}.")
    return exchange.lend(x._value).__dlpack__()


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
    value, device = self._value, None if dl_device is None else (dl_device[0], dl_device[1] or 0)
    options = {"stream": stream, "max_version": max_version, "dl_device": device, "copy": copy}
    # Only a versioned capsule can say that it is read-only.
    if (copy or (max_version or (0,))[0]) and value.dtype.kind in "biufc" and value.dtype.isbuiltin == 1:
        value.get()
        if __dlpack_device__(self)[0] == DLDeviceType.kDLCPU:
            view: Any = value.numpy().view()
            view.flags.writeable = False
            return view.__dlpack__(**options)
    with jax.enable_x64(True):
        return exchange.lend(value).__dlpack__(**options)


@method
def __dlpack_device__(self: Tensor) -> tuple[DLDeviceType, int]:
    if not current_place().is_gpu_place():
        return DLDeviceType.kDLCPU, 0
    return DLDeviceType.kDLCUDA, current_place().gpu_device_id()
