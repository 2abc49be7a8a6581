# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def arange(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, name: str | None = None, out: Any = None) -> Tensor: '`start`, `start + step`, ... short of `end`; int64 unless one of the three is a float.'
def empty(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'A tensor to be filled later (zeros, in fact) of the given shape.'
def empty_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'A tensor to be filled later (zeros, in fact) shaped like `x`.'
def eye(num_rows: Any, num_columns: Any = None, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Ones on the diagonal and zeros elsewhere.'
def full(shape: Any, fill_value: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'A tensor of `fill_value`. Without `dtype`, an int gives the default floating-point one.'
def full_like(x: Tensor, fill_value: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'A tensor of `fill_value` with the shape of `x`, and by default its dtype.'
def linspace(start: Any, stop: Any, num: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: '`num` evenly spaced values from `start` to `stop`, both included.'
def logspace(start: Any, stop: Any, num: Any, base: Any = 10.0, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`base` to the powers `linspace(start, stop, num)`.'
def ones(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Ones of the given shape.'
def ones_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Ones shaped like `x`.'
def range(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, device: Any = None, requires_grad: bool = False, name: str | None = None, out: Any = None) -> Tensor: 'Like `arange`, but `end` is included and the default dtype is floating-point.'
def rank(input: Tensor, *, out: Any = None) -> Tensor: 'The number of axes as a 0-D int32 tensor.'
def shape(input: Tensor, *, out: Any = None) -> Tensor: 'The shape of `input` as an int64 tensor.'
def zeros(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Zeros of the given shape.'
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.'
def __getattr__(name: str) -> Any: ...
