# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def argwhere(input: Tensor, *, out: Any = None) -> Tensor: '`nonzero`, with one row per element.'
def bucketize(x: Tensor, sorted_sequence: Tensor, out_int32: bool = False, right: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`searchsorted` of `x` in 1-D boundaries.'
def isin(x: Tensor, test_x: Tensor, assume_unique: bool = False, invert: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements of `x` occur in `test_x`, or with `invert` do not. `assume_unique` is only a hint.'
def nonzero(x: Tensor, as_tuple: bool = False, *, out: Any = None) -> Any: 'The indices of the non-zero elements: one row each, or with `as_tuple` one 1-D tensor per axis.'
def searchsorted(sorted_sequence: Tensor, values: Tensor, out_int32: bool = False, right: bool = False, name: str | None = None, *, side: str | None = None, sorter: Tensor | None = None, out: Any = None) -> Tensor: 'Where to insert `values` to keep the last axis sorted: before equal elements, or after them if `right`.'
def unique(x: Tensor, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False, axis: int | None = None, dtype: Any = 'int64', sorted: bool = True, name: str | None = None, *, out: Any = None) -> Any: 'The distinct elements, or slices along `axis`, always sorted.'
def unique_consecutive(x: Tensor, return_inverse: bool = False, return_counts: bool = False, axis: int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Any: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
def __getattr__(name: str) -> Any: ...
