# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def argmax(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Tensor: 'The index of the first largest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
def argmin(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Tensor: 'The index of the first smallest element, in the flattened tensor if there is no `axis`. NaN is skipped.'
def argsort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The indices that sort `x` along `axis`. The order is always stable.'
def kthvalue(x: Tensor, k: int, axis: int | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The `k`-th smallest element along `axis`, counting from 1, and its index.'
def mode(x: Tensor, axis: int = -1, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The most frequent element along `axis`, the smallest of several, and the last index that holds it.'
def msort(input: Tensor, *, out: Any = None) -> Tensor: '`input` sorted along its first axis.'
def sort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`x` sorted along `axis`. The order is always stable.'
def topk(x: Tensor, k: Any, axis: int | None = None, largest: bool = True, sorted: bool = True, name: str | None = None, *, out: Any = None) -> Any: 'The `k` largest or smallest elements along `axis`, by default the last, and their indices; always sorted.'
def __getattr__(name: str) -> Any: ...
