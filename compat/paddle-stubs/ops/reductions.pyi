# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def all(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether no element is zero.'
def amax(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The largest element, or NaN if there is one. Ties share the gradient.'
def amin(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The smallest element, or NaN if there is one. Ties share the gradient.'
def any(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether some element is not zero.'
def count_nonzero(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'How many elements are not zero.'
def logsumexp(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
def max(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `amax`.'
def mean(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: 'The mean, after converting to `dtype`. That of integers is truncated; that of booleans is float32.'
def min(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `amin`.'
def nanmean(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of the elements that are not NaN.'
def nansum(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, dtype: Any = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`sum` with NaN counted as 0.'
def prod(x: Tensor, axis: Any = None, keepdim: bool = False, dtype: Any = None, out: Tensor | None = None, name: str | None = None) -> Tensor: 'The product, after converting to `dtype`.'
def reduce_as(x: Tensor, target: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sum `x` down to the shape of `target`, undoing a broadcast.'
def sum(x: Tensor, axis: Any = None, dtype: Any = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum, after converting to `dtype`. Booleans and int32 give int64.'
def __getattr__(name: str) -> Any: ...
