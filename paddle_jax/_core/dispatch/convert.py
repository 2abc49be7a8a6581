"""Python and NumPy data on its way into a tensor. It is copied, since the caller may change it later."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from ... import _higher
from .. import dtypes
from ..ir.value import Value, quietly
from ..runtime import exchange
from ..tensor import Tensor, wrap

_NUMPY, _INT = (np.ndarray, np.generic), frozenset({int})
# Types that have been seen not to be arrays of JAX, whose own test is slow.
NOT_JAX: set[type] = {Tensor}
_ALIGNMENT = 64
ALIGN_FROM_BYTES = 1 << 16


def aligned(shape: Sequence[int], dtype: np.dtype, allocate: Callable[..., np.ndarray] = np.empty) -> np.ndarray:
    """A new array. XLA's CPU back end reads an aligned one where it lies, and copies any other."""
    size = math.prod(shape) * dtype.itemsize
    if size < ALIGN_FROM_BYTES:
        return allocate(shape, dtype)
    raw = allocate(size + _ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % _ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(shape)


def is_aligned(array: np.ndarray) -> bool:
    return array.nbytes < ALIGN_FROM_BYTES or not array.ctypes.data % _ALIGNMENT


def aligned_copy(array: np.ndarray, dtype: np.dtype | None = None) -> np.ndarray:
    dtype = array.dtype if dtype is None else dtype
    if array.size * dtype.itemsize < ALIGN_FROM_BYTES:
        return array.copy() if array.dtype == dtype else quietly(array.astype, dtype, "C")
    copy = aligned(array.shape, dtype)
    quietly(np.copyto, copy, array, "unsafe")
    return copy


def _python_dtype(array: np.ndarray) -> np.dtype:
    if array.dtype in dtypes.FLOATS:
        return dtypes.default_float()
    if array.dtype.kind == "c":
        return dtypes.default_complex()
    return dtypes.INT64 if array.dtype.kind in "iu" else array.dtype


def _unwrapped(nested: Any) -> Any:
    if isinstance(nested, list | tuple):
        return [_unwrapped(item) for item in nested]
    return nested._value.numpy() if isinstance(nested, Tensor) else nested


def _starts_with_tensor(nested: Any) -> bool:
    while isinstance(nested, list | tuple) and nested:
        nested = nested[0]
    return isinstance(nested, Tensor)


def to_value(data: Any, dtype: np.dtype | None = None) -> Value:
    """Arrays and lists of tensors keep their dtype; numbers and other lists get the default one of their kind."""
    if isinstance(data, np.ndarray | np.generic | jax.Array):
        if not isinstance(data, np.ndarray | np.generic) and data.dtype in dtypes.PUBLIC:
            if isinstance(data, jax.core.Tracer):
                return _higher.jax_recorder.value_for(data, dtype)
            if dtype is None or dtype == data.dtype:
                return exchange.borrow(data)  # a JAX array never changes
        array = np.asarray(data)
        if array.dtype == dtypes.UINT16 and dtype in (None, dtypes.BFLOAT16):
            array = array.view(dtypes.BFLOAT16)
        natural = array.dtype.newbyteorder("=") if not array.dtype.isnative else array.dtype
    elif isinstance(data, bool | int | float | complex | list | tuple | range):
        holds_tensors = _starts_with_tensor(data)
        array = np.array(_unwrapped(data) if holds_tensors else data)
        natural = array.dtype if holds_tensors else _python_dtype(array)
        if array.dtype == np.uint64 and dtype is None and array.size and array.max() >= 1 << 63:
            raise OverflowError(f"{array.max()} does not fit in int64")
    else:
        raise TypeError(
            f"Cannot make a Tensor from {type(data).__name__}; give a number, list, tuple, ndarray or Tensor."
        )
    if natural not in dtypes.PUBLIC:
        raise ValueError(f"(InvalidArgument) A Tensor holds numbers, but this data has the dtype {array.dtype}.")
    if dtype is not None and array.dtype.kind == "c" and dtype.kind not in "cb":
        array = array.real
    return Value(aligned_copy(array, natural if dtype is None else dtype))


def as_tensor(data: Any) -> Tensor:
    """`data` itself if it is a Tensor, else a new one holding it."""
    return data if isinstance(data, Tensor) else wrap(to_value(data))


def _tensor_for_jax(argument: Any) -> Any:
    if type(argument) in NOT_JAX:
        return argument
    if isinstance(argument, jax.Array):
        return wrap(to_value(argument)) if argument.dtype in dtypes.PUBLIC else argument
    if isinstance(argument, Tensor | np.ndarray) or type(argument).__module__ == "builtins":
        NOT_JAX.add(type(argument))
    return argument


def with_tensors(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """A call's arguments, with a Tensor for each JAX array. `kwargs` is a new dict only if there was one."""
    given = (*args, *kwargs.values())
    converted = [*map(_tensor_for_jax, given)]
    if all(map(operator.is_, converted, given)):
        return args, kwargs
    return tuple(converted[: len(args)]), dict(zip(kwargs, converted[len(args) :]))


def from_host(array: Any) -> Tensor:
    """A tensor around a NumPy result that nobody else will write to; no copy is made."""
    return wrap(Value(np.asarray(array)))


def static(argument: Any) -> Any:
    """A hashable Python form of an attribute: lists become tuples, and tensors are read."""
    if isinstance(argument, (tuple, list, range)):
        for item in argument:
            if type(item) is not int:
                return tuple([item if type(item) is int else static(item) for item in argument])
        return tuple(argument)
    if isinstance(argument, Tensor):
        argument = argument._value.numpy()
    return static(argument.tolist()) if isinstance(argument, _NUMPY) else argument


def is_free(size: Any) -> bool:
    """Whether it is a size that only a run will tell: a `Dim`, or one of JAX's while StableHLO is written."""
    return getattr(type(size), "dimension_as_value", None) is not None


def int_tuple(argument: Any) -> tuple[int, ...]:
    """A shape or list of axes from an int, a tensor, or a sequence of ints and one-element tensors."""
    if type(argument) is int:
        return (argument,)
    plain = static(argument)
    items = plain if type(plain) is tuple else (plain,)
    if _INT.issuperset(map(type, items)):
        return items
    items = tuple(item[0] if type(item) is tuple and len(item) == 1 else item for item in items)
    if any(map(is_free, items)):
        return items
    if not all(isinstance(item, int) or (isinstance(item, float) and item.is_integer()) for item in items):
        raise TypeError(f"(InvalidType) Expected integers, got {argument!r}.")
    return tuple(map(int, items))
