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
def einsum(equation: str, *operands: Tensor, out: Any = None) -> Tensor: 'Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.\n\nArgs:\n    equation: Labels for each operand\'s axes; `...` stands for broadcast ones. Without `->`, the result has the\n        labels that occur once, in alphabetical order.\n    operands: One tensor for each term.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.einsum("ij->j", paddle.to_tensor([[1, 2], [3, 4]])).tolist()\n    [4, 6]'
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None, out: Any = None) -> list[Tensor]: 'One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.\n\nArgs:\n    args: 1-D tensors, or one list of them. Each grid\'s shape is their lengths in order.\n    out: A tensor to write the result to.\n\nExample:\n    >>> rows, columns = paddle.meshgrid(paddle.arange(2), paddle.arange(3))\n    >>> rows.tolist()\n    [[0, 0, 0], [1, 1, 1]]'
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.\n\nArgs:\n    p: A number, `inf`, "fro" or "nuc". Over two axes 2 is the largest singular value; write "fro" for the root\n        of the sum of squares.\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n    dtype: What to cast `x` to first.\n\nExample:\n    >>> paddle.norm(paddle.to_tensor([3.0, 4.0])).item()\n    5.0'
from paddle_jax.compat._functions import split as split
def unique_consecutive(x: Tensor, return_inverse: bool = False, return_counts: bool = False, axis: int | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Any: 'The first of each run of equal elements or slices; on request the run of each input and run lengths.'
def __getattr__(name: str) -> Any: ...
