# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def crop(x: Tensor, shape: Any = None, offsets: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of the block of `shape` whose corner is at `offsets`; a size of -1 reaches to the end.'
def narrow(input: Tensor, dim: int, start: Any, length: int, *, out: Any = None) -> Tensor: 'A view of `length` slices along `dim`, from `start`.'
def select_scatter(x: Tensor, values: Tensor, axis: int, index: int, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose slice number `index` along `axis` is `values`.'
def slice(input: Tensor, axes: Any, starts: Any, ends: Any, *, out: Any = None) -> Tensor: 'A view of `start:end` along each of `axes`.'
def slice_scatter(x: Tensor, value: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `strided_slice` is `value`, which broadcasts.'
def strided_slice(x: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of `start:end:stride` along each of `axes`.'
def __getattr__(name: str) -> Any: ...
