# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def is_empty(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether there are no elements, as a 0-D tensor.'
def median(x: Tensor, axis: int | None = None, keepdim: bool = False, mode: str = 'avg', name: str | None = None, *, dim: int | None = None, out: Any = None) -> Any: 'The mean of the middle two elements; with `mode="min"` the lower one and, given an `axis`, its index.'
def nanmedian(x: Tensor, axis: Any = None, keepdim: bool = False, mode: str = 'avg', name: str | None = None, *, out: Any = None) -> Any: '`median` of the elements that are not NaN. Several axes may be given.'
def nanquantile(x: Tensor, q: Any, axis: Any = None, keepdim: bool = False, interpolation: str = 'linear', *, out: Any = None) -> Tensor: '`quantile` of the elements that are not NaN.'
def numel(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of elements, as a 0-D int64 tensor.'
def quantile(x: Tensor, q: Any, axis: Any = None, keepdim: bool = False, interpolation: str = 'linear', name: str | None = None, *, out: Any = None) -> Tensor: 'The values below which the fractions `q` of the elements lie. Two or more fractions add a first axis.'
def std(x: Tensor, axis: Any = None, unbiased: bool = True, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The square root of `var`.'
def var(x: Tensor, axis: Any = None, unbiased: bool | None = None, keepdim: bool = False, name: str | None = None, *, correction: float = 1, out: Any = None) -> Tensor: 'The sum of squared deviations over `count - correction`. `unbiased` sets the correction to 1 or 0.'
def __getattr__(name: str) -> Any: ...
