# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def index_add(x: Tensor, index: Any, axis: Any, value: Tensor, alpha: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `alpha * value` to the slices along `axis` at `index`; those two go in either order.'
def index_fill(x: Tensor, index: Any, axis: Any, value: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Set the slices along `axis` at `index` to the number `value`.'
def index_put(x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x[indices] = value` on a copy, for integer and boolean index tensors; `accumulate` adds instead.'
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Put the elements of `value`, in order, where `mask` is true.'
def put_along_axis(arr: Tensor, indices: Tensor, values: Any, axis: int, reduce: str = 'assign', include_self: bool = True, broadcast: bool = True, *, out: Any = None) -> Tensor: 'Write `values` where `take_along_axis` would read, or combine them there.'
def scatter(x: Tensor, index: Any, updates: Any, overwrite: bool = True, name: str | None = None, out: Tensor | None = None) -> Tensor: 'Replace the rows at `index` by `updates`; without `overwrite`, by the sum of all updates for that row.'
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Any = None) -> Tensor: '`put_along_axis` that adds, without broadcasting.'
def scatter_nd(index: Tensor, updates: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`scatter_nd_add` into zeros of the given shape.'
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `updates` at the coordinates along the last axis of `index`.'
def scatter_reduce(input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True, out: Any = None) -> Tensor: '`put_along_axis` without broadcasting; `reduce` is "sum", "prod", "mean", "amax" or "amin".'
def __getattr__(name: str) -> Any: ...
