"""Tensors from data, spelled as PyTorch and NumPy do."""

from collections.abc import Callable
from typing import Any

from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._arguments import placed
from .construction import to_tensor
from .creation import zeros

__all__ = [
    "BFloat16Tensor", "BoolTensor", "ByteTensor", "CharTensor", "DoubleTensor", "FloatTensor", "HalfTensor",
    "IntTensor", "LongTensor", "ShortTensor", "as_tensor", "asarray",
]  # fmt: skip


@api
def as_tensor(
    data: Any, dtype: DTypeLike | None = None, device: Any = None, requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """`to_tensor` with PyTorch's argument names. As in Paddle, it always copies."""
    return placed(to_tensor(data, dtype), device, requires_grad, pin_memory)


@api
def asarray(
    obj: Any, *, dtype: DTypeLike | None = None, device: Any = None, copy: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:  # fmt: skip
    """`as_tensor`; with `copy=False`, the tensor `obj` itself, which must then need no conversion."""
    if copy is not False:
        return as_tensor(obj, dtype, device, requires_grad)
    if not isinstance(obj, Tensor) or obj.to(device, dtype) is not obj:
        raise ValueError("asarray: copy=False needs a Tensor that already has the dtype and device.")
    obj.stop_gradient = not requires_grad
    return obj


def _constructor(name: str, dtype: str) -> Callable[..., Tensor]:
    def construct(*args: Any, device: Any = None) -> Tensor:
        if all(type(each) is int for each in args):
            return zeros(args or [0], dtype, device=device)
        if len(args) > 1:
            raise TypeError(f"{name} takes either sizes or one piece of data.")
        return to_tensor(args[0], dtype, device)

    construct.__name__ = construct.__qualname__ = name
    construct.__doc__ = f"A {dtype} tensor from data, or of zeros with the given sizes."
    return construct


BoolTensor = _constructor("BoolTensor", "bool")
ByteTensor = _constructor("ByteTensor", "uint8")
CharTensor = _constructor("CharTensor", "int8")
ShortTensor = _constructor("ShortTensor", "int16")
IntTensor = _constructor("IntTensor", "int32")
LongTensor = _constructor("LongTensor", "int64")
BFloat16Tensor = _constructor("BFloat16Tensor", "bfloat16")
HalfTensor = _constructor("HalfTensor", "float16")
FloatTensor = _constructor("FloatTensor", "float32")
DoubleTensor = _constructor("DoubleTensor", "float64")
