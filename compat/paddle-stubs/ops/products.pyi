# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: float | Tensor = 1.0, alpha: float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * x @ y` for matrices; `input` broadcasts.'
def baddbmm(input: Tensor, x: Tensor, y: Tensor, beta: float | Tensor = 1.0, alpha: float | Tensor = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: '`beta * input + alpha * bmm(x, y)`; `input` broadcasts.'
def bmm(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The products of two batches of matrices, without broadcasting.'
def cross(x: Tensor, y: Tensor, axis: int | None = 9, name: str | None = None, *, out: Any = None) -> Tensor: 'The cross product along `axis`; by default (9, as in Paddle) along the first axis of size 3.'
def dot(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inner product of two vectors, or of each pair of rows. Nothing is conjugated.'
def ger(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.'
def inner(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over the last axis of both; a plain product if either is 0-D.'
def kron(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The Kronecker product: a copy of `y` scaled by each element of `x`.'
def matmul(x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix product over the last two axes; the others broadcast. Vectors are never transposed.'
def mm(input: Tensor, mat2: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `matmul`.'
def mv(x: Tensor, vec: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A matrix times a vector.'
def outer(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The matrix of all products of an element of `x` and one of `y`.'
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'Sums of products over pairs of axes.'
def vecdot(x: Tensor, y: Tensor, axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of `conj(x) * y` along `axis`.'
def __getattr__(name: str) -> Any: ...
