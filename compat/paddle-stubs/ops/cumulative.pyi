# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def cummax(x: Tensor, axis: int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The running maximum and the index where it was last seen. NaN beats every number.'
def cummin(x: Tensor, axis: int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The running minimum and the index where it was last seen. NaN beats every number.'
def cumprod(x: Tensor, dim: int | Sequence[int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running product, of the flattened tensor if there is no `dim`.'
def cumprod_(x: Tensor, dim: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumprod`, written to `x`, which is flattened if there is no `dim`.'
def cumsum(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The running sum, of the flattened tensor if there is no `axis`. Integers give int64 by default.'
def cumsum_(x: Tensor, axis: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`cumsum`, written to `x`, which keeps its dtype by default and is flattened if there is no `axis`.'
def cumulative_trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | float | Tensor | None = None, axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: '`trapezoid` up to each sample after the first.'
def diff(x: Tensor, n: int = 1, axis: int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The `n`-th forward difference along `axis`, after joining `prepend` and `append` to the ends.'
def logcumsumexp(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
def trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | float | Tensor | None = None, axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'The integral of `y`, sampled at `x` or every `dx`, by the trapezoid rule.'
def __getattr__(name: str) -> Any: ...
