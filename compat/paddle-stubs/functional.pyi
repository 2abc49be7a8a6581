# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def atleast_1d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a 0-D one made `[1]`; a list if there are several.'
def atleast_2d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n]`; a list if there are several.'
def atleast_3d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several.'
from paddle_jax.ops.tiling import broadcast_shapes as broadcast_shapes
def einsum(equation: str, *operands: Tensor, out: Any = None) -> Tensor: 'Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.'
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None, out: Any = None) -> list[Tensor]: 'One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.'
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.'
from paddle_jax.compat._functions import split as split
def unique_consecutive(x: Tensor, return_inverse: bool = False, return_counts: bool = False, axis: int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Any: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
def __getattr__(name: str) -> Any: ...
