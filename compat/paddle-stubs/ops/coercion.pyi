# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def BFloat16Tensor(*args: Any) -> Tensor: 'A bfloat16 tensor from data, or of zeros with the given sizes.'
def BoolTensor(*args: Any) -> Tensor: 'A bool tensor from data, or of zeros with the given sizes.'
def ByteTensor(*args: Any) -> Tensor: 'A uint8 tensor from data, or of zeros with the given sizes.'
def CharTensor(*args: Any) -> Tensor: 'A int8 tensor from data, or of zeros with the given sizes.'
def DoubleTensor(*args: Any) -> Tensor: 'A float64 tensor from data, or of zeros with the given sizes.'
def FloatTensor(*args: Any) -> Tensor: 'A float32 tensor from data, or of zeros with the given sizes.'
def HalfTensor(*args: Any) -> Tensor: 'A float16 tensor from data, or of zeros with the given sizes.'
def IntTensor(*args: Any) -> Tensor: 'A int32 tensor from data, or of zeros with the given sizes.'
def LongTensor(*args: Any) -> Tensor: 'A int64 tensor from data, or of zeros with the given sizes.'
def ShortTensor(*args: Any) -> Tensor: 'A int16 tensor from data, or of zeros with the given sizes.'
def as_tensor(data: Any, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, *, out: Any = None) -> Tensor: "`to_tensor` with PyTorch's argument names. As in Paddle, it always copies."
def asarray(obj: Any, *, dtype: Any = None, device: Any = None, copy: bool | None = None, requires_grad: bool = False, out: Any = None) -> Tensor: '`as_tensor`; with `copy=False`, the tensor `obj` itself, which must then need no conversion.'
def __getattr__(name: str) -> Any: ...
