# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle._unnamed import CooTensor
from paddle._unnamed import CsrTensor
from paddle._unnamed import SparseTensor
from typing import Any
from typing import overload
from . import binary as binary
from . import creation as creation
from . import multiary as multiary
from . import nn as nn
from . import unary as unary
def abs(x: Tensor, name: str | None = None) -> SparseTensor: '`abs` of each stored value.'
def add(x: Tensor, y: Tensor, name: str | None = None) -> SparseTensor: 'The sum of two sparse tensors. A dense `y` is a bias, which is added to each stored row.'
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)`. `input` and `y` are both dense or both sparse.'
def asin(x: Tensor, name: str | None = None) -> SparseTensor: '`asin` of each stored value.'
def asinh(x: Tensor, name: str | None = None) -> SparseTensor: '`asinh` of each stored value.'
def atan(x: Tensor, name: str | None = None) -> SparseTensor: '`atan` of each stored value.'
def atanh(x: Tensor, name: str | None = None) -> SparseTensor: '`atanh` of each stored value.'
def cast(x: Tensor, index_dtype: Any = None, value_dtype: Any = None, name: str | None = None) -> SparseTensor: '`x` with other dtypes for its indices and its values; None keeps one.'
def coalesce(x: Tensor, name: str | None = None) -> CooTensor: 'The entries in row-major order, those at the same position added up.'
def deg2rad(x: Tensor, name: str | None = None) -> SparseTensor: '`deg2rad` of each stored value.'
def divide(x: Tensor, y: Tensor | float, name: str | None = None) -> SparseTensor: 'The quotient by a number or a sparse tensor. The latter stores every position, since 0 / 0 is NaN.'
def expm1(x: Tensor, name: str | None = None) -> SparseTensor: '`expm1` of each stored value.'
def is_same_shape(x: Tensor, y: Tensor) -> bool: 'Whether two tensors, each dense or sparse, stand for the same shape.'
def isnan(x: Tensor, name: str | None = None) -> SparseTensor: '`isnan` of each stored value.'
def log1p(x: Tensor, name: str | None = None) -> SparseTensor: '`log1p` of each stored value.'
def mask_as(x: Tensor, mask: Tensor, name: str | None = None) -> SparseTensor: 'The elements of `x` at the positions of `mask`, in its format.'
def masked_matmul(x: Tensor, y: Tensor, mask: Tensor, name: str | None = None) -> SparseTensor: 'The entries of the dense product `x @ y` at the positions of `mask`, and only those.'
def matmul(x: Tensor, y: Tensor, name: str | None = None) -> Tensor: '`x @ y` for a sparse `x`, with equal batch axes. The result is sparse if `y` is.'
def multiply(x: Tensor, y: Tensor | float, name: str | None = None) -> SparseTensor: 'The product with a number or a sparse tensor. As in Paddle, it stores the positions of either.'
def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor: 'A sparse matrix times a dense vector.'
def neg(x: Tensor, name: str | None = None) -> SparseTensor: '`neg` of each stored value.'
def pca_lowrank(x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: '`U`, `S` and `V` of a rank `q` approximation of `x`, less its column means if `center`. `x` stays sparse.'
def pow(x: Tensor, factor: float, name: str | None = None) -> SparseTensor: 'Each stored value to the power `factor`.'
def rad2deg(x: Tensor, name: str | None = None) -> SparseTensor: '`rad2deg` of each stored value.'
def reshape(x: Tensor = ..., shape: Any = ..., name: str | None = None, *, input: Tensor = ...) -> SparseTensor: 'Give the sparse axes other sizes: one may be -1, and 0 keeps a size. Dense axes stay as they are.'
def sin(x: Tensor, name: str | None = None) -> SparseTensor: '`sin` of each stored value.'
def sinh(x: Tensor, name: str | None = None) -> SparseTensor: '`sinh` of each stored value.'
def slice(x: Tensor, axes: Any, starts: Any, ends: Any, name: str | None = None) -> SparseTensor: "The part from `starts` to `ends` on `axes`, with Python's rules for negative and large bounds."
def sparse_coo_tensor(indices: Any, values: Any, shape: Sequence[int] | None = None, dtype: Any = None, place: Any = None, stop_gradient: bool = True) -> CooTensor: 'The tensor that has `values[i]` at `indices[:, i]`; by default of the smallest shape that holds them.\n\nAs in Paddle, no gradient reaches `values` unless `stop_gradient=False`.'
def sparse_csr_tensor(crows: Any, cols: Any, values: Any, shape: Sequence[int] | None = None, dtype: Any = None, place: Any = None, stop_gradient: bool = True) -> CsrTensor: 'The matrix whose row `r` has the entries from `crows[r]` to `crows[r + 1]` of `cols` and `values`.\n\nFor a batch of matrices each of the three is joined, and `crows` starts again from 0 for each matrix.'
def sqrt(x: Tensor, name: str | None = None) -> SparseTensor: '`sqrt` of each stored value.'
def square(x: Tensor, name: str | None = None) -> SparseTensor: '`square` of each stored value.'
def subtract(x: Tensor, y: Tensor, name: str | None = None) -> SparseTensor: 'The difference of two sparse tensors.'
def sum(x: Tensor, axis: Any = None, dtype: Any = None, keepdim: bool = False, name: str | None = None) -> SparseTensor: 'The sparse sum over `axis`, by default all. A COO result keeps at least one sparse axis, a CSR one two.'
def tan(x: Tensor, name: str | None = None) -> SparseTensor: '`tan` of each stored value.'
def tanh(x: Tensor, name: str | None = None) -> SparseTensor: '`tanh` of each stored value.'
def transpose(x: Tensor, perm: Sequence[int], name: str | None = None) -> SparseTensor: 'Reorder the axes. Sparse ones stay before dense ones.'
