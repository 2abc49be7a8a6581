# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def block_diag(inputs: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The matrices along the diagonal of a larger one; a vector counts as a row.'
def diag(x: Tensor, offset: int = 0, padding_value: float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A diagonal of a matrix, or the matrix with a vector on that diagonal and `padding_value` elsewhere.'
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1, *, out: Any = None) -> Tensor: 'Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal.'
def diagflat(x: Tensor, offset: int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix with all the elements of `x` on a diagonal.'
def diagonal(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of a diagonal over two axes; it becomes the last axis.'
def diagonal_scatter(x: Tensor, y: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` whose `diagonal` is `y`.'
def trace(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of a diagonal, in the dtype of `x`.'
def tril(x: Tensor, diagonal: float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros above the given diagonal of its last two axes.'
def tril_indices(row: int, col: int | None, offset: int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `tril` keeps.'
def triu(x: Tensor, diagonal: float | Tensor = 0, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with zeros below the given diagonal of its last two axes.'
def triu_indices(row: int, col: int | None = None, offset: int = 0, dtype: Any = 'int64', *, out: Any = None) -> Tensor: 'The rows, then the columns, of the elements that `triu` keeps.'
def vander(x: Tensor, n: int | None = None, increasing: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The powers of a vector below `n`, as columns.'
def __getattr__(name: str) -> Any: ...
