"""Reading a tensor from Python: as an array, a number, a sequence or text. Each read computes what is pending."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import array_of, held_value, history_of, value_of
from .._core.autograd import anticipation
from .._core.base import tracebacks
from .._core.dispatch import borrowing, indexing
from .._core.dispatch.pace import pace
from .._core.dispatch.registry import add_method, method
from .._core.runtime.traced import Traced
from .._core.tensor import Tensor

__all__ = ["tolist"]

add_method("__getitem__", indexing.getitem)
add_method("__setitem__", indexing.setitem)


def _read(x: Tensor) -> np.ndarray:
    if pace.large_ops:
        pace.end_stretch()
    if history_of(x) is not None:
        anticipation.before_read(x)
    return array_of(x)


@method
def numpy(self: Tensor, *args: Any, **kwargs: Any) -> np.ndarray:
    """A copy as a NumPy array. As in Paddle, bfloat16 gives its bits in uint16, and arguments mean nothing."""
    try:
        array = _read(self).copy()
    except Exception as error:
        tracebacks.hide(error)
        raise
    return array.view(np.uint16) if array.dtype == dtypes.BFLOAT16 else array


@method
def __array__(self: Tensor, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
    return numpy(self) if dtype is None else self._value.numpy().astype(dtype)


@method
def tolist(x: Tensor) -> Any:
    """The elements as nested lists of Python numbers."""
    try:
        return _read(x).tolist()
    except Exception as error:
        tracebacks.hide(error)
        raise


@method
def item(self: Tensor, *args: int) -> Any:
    """The only element as a Python number, or the one at a flat position or at one index per axis."""
    try:
        array = _read(self)
        try:
            return array.item(*args)
        except (ValueError, IndexError):
            advice = "" if args else " Reduce it first, as with mean(), or use tolist() or numpy()."
            raise ValueError(
                f"(InvalidArgument) item{args} does not name one element of a tensor of shape "
                f"{list(array.shape)}.{advice}"
            ) from None
    except Exception as error:
        tracebacks.hide(error)
        raise


def _only_element(x: Tensor, kind: str) -> Any:
    value = value_of(x)
    if math.prod(value.shape) != 1:
        raise AssertionError(
            f"Only a one-element Tensor converts to {kind}; this has shape {list(value.shape)}. "
            f"Reduce it first, as with {'any() or all()' if kind == 'bool' else 'mean() or sum()'}."
        )
    return _read(x).item()


@method
def __bool__(self: Tensor) -> bool:
    try:
        return bool(_only_element(self, "bool"))
    except Exception as error:
        tracebacks.hide(error)
        raise


@method
def __int__(self: Tensor) -> int:
    try:
        return int(_only_element(self, "int"))
    except Exception as error:
        tracebacks.hide(error)
        raise


@method
def __float__(self: Tensor) -> float:
    try:
        return float(_only_element(self, "float"))
    except Exception as error:
        tracebacks.hide(error)
        raise


@method
def __complex__(self: Tensor) -> complex:
    return complex(_only_element(self, "complex"))


@method
def __index__(self: Tensor) -> int:
    if math.prod(self._value.shape) != 1:  # NumPy tries this first on an index, and goes on after a TypeError
        raise TypeError(f"Only a one-element Tensor is an index; this has shape {list(self.shape)}.")
    return int(self._value.numpy().item())


@method
def __len__(self: Tensor) -> int:
    if not self.ndim:
        raise AssertionError("A 0-D Tensor has no len().")
    memory = borrowing.memory_of(self)
    return (self._value if memory is None else memory).shape[0]


@method
def __iter__(self: Tensor) -> Iterator[Tensor]:
    if not self.ndim:
        raise TypeError("A 0-D Tensor cannot be iterated over.")
    return (self[row] for row in range(__len__(self)))


@method
def __format__(self: Tensor, spec: str) -> str:
    if self.size == 1 if spec else not self.ndim and type(held_value(self)) is not Traced:
        return format(item(self), spec)
    return object.__format__(self, spec)


@method
def dim(self: Tensor) -> int:
    return self.ndim


@method
def element_size(self: Tensor) -> int:
    return self._value.dtype.itemsize


add_method("ndimension", dim)
add_method("itemsize", property(element_size))
add_method("device", property(lambda self: self.place._label.replace("gpu:", "cuda:")))
add_method("is_cuda", property(lambda self: self.place.is_gpu_place()))


@method
def _numel(self: Tensor) -> int:
    return int(self.size)


# Every tensor is dense.
for _name, _answer in {"is_dense": True, "is_sparse": False}.items():
    add_method(_name, lambda self, answer=_answer: answer)
