"""Functions of each stored value, and arithmetic between sparse tensors."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import ops
from .._core import dtypes
from .._core.tensor import Tensor
from ._tensor import SparseTensor, distinct, pooled, sparse

__all__ = [
    "abs", "add", "asin", "asinh", "atan", "atanh", "cast", "deg2rad", "divide", "expm1", "isnan", "log1p",
    "multiply", "neg", "pow", "rad2deg", "sin", "sinh", "sqrt", "square", "subtract", "tan", "tanh",
]  # fmt: skip


def on_values(dense: Callable[[Tensor], Tensor]) -> Callable[..., SparseTensor]:
    """The sparse form of a function that keeps 0 as it is."""

    def function(x: SparseTensor, name: str | None = None) -> SparseTensor:
        return sparse(dense.__name__, x)._with_values(dense(x._values))

    function.__name__ = function.__qualname__ = dense.__name__
    function.__doc__ = f"`{dense.__name__}` of each stored value."
    return function


sin, tan, asin, atan = map(on_values, (ops.sin, ops.tan, ops.asin, ops.atan))
sinh, tanh, asinh, atanh = map(on_values, (ops.sinh, ops.tanh, ops.asinh, ops.atanh))
sqrt, square, log1p, expm1 = map(on_values, (ops.sqrt, ops.square, ops.log1p, ops.expm1))
abs, neg, isnan, deg2rad, rad2deg = map(on_values, (ops.abs, ops.neg, ops.isnan, ops.deg2rad, ops.rad2deg))


def pow(x: SparseTensor, factor: float, name: str | None = None) -> SparseTensor:
    """Each stored value to the power `factor`."""
    return sparse("pow", x)._with_values(x._values**factor)


def cast(
    x: SparseTensor, index_dtype: Any = None, value_dtype: Any = None, name: str | None = None
) -> SparseTensor:
    """`x` with other dtypes for its indices and its values; None keeps one."""
    values, indices = sparse("cast", x)._values.cast(value_dtype or x.dtype), x._indices
    if index_dtype is not None:
        kind = dtypes.as_numpy(index_dtype)
        largest = max(*(size - 1 for size in x._sparse_shape), x.nnz() if x.is_sparse_csr() else 0)
        if kind.kind != "i" or np.iinfo(kind).max < largest:
            raise ValueError(f"(InvalidArgument) cast: {kind.name} cannot hold indices up to {largest}.")
        indices = indices.astype(index_dtype)
    return type(x)(indices, values, x.shape, x._is_coalesced)


def _check_pair(name: str, x: SparseTensor, y: Any) -> None:
    if type(sparse(name, x)) is not type(y):
        raise NotImplementedError(f"(Unimplemented) sparse.{name} takes two COO or two CSR tensors; convert one.")
    if x.shape != y.shape or x.dense_dim() != y.dense_dim():
        raise ValueError(
            f"(InvalidArgument) sparse.{name} needs one shape and one number of sparse axes, got "
            f"{list(x.shape)} and {list(y.shape)}."
        )


def _on_union(name: str, combine: Callable[[Tensor, Tensor], Tensor], x: SparseTensor, y: Any) -> SparseTensor:
    """The result stores every position that either stores, zeros too."""
    _check_pair(name, x, y)
    is_aligned = x._indices is y._indices or np.array_equal(x._coordinates(), y._coordinates())
    if is_aligned and (combine is not operator.mul or x._is_coalesced):
        return x._with_values(combine(x._values, y._values))
    union, where = distinct(np.hstack([x._coordinates(), y._coordinates()]), x._sparse_shape)
    left = pooled(x._values, where[: x.nnz()], union.shape[1])
    return x._with_pattern(
        union, combine(left, pooled(y._values, where[x.nnz() :], union.shape[1])), x.shape, True
    )


def add(x: SparseTensor, y: Tensor, name: str | None = None) -> SparseTensor:
    """The sum of two sparse tensors. A dense `y` is a bias, which is added to each stored row."""
    if isinstance(y, Tensor) and y.is_dense() and sparse("add", x).dense_dim() and y.shape == x._values.shape[1:]:
        return x._with_values(x._values + y)
    return _on_union("add", operator.add, x, y)


def subtract(x: SparseTensor, y: SparseTensor, name: str | None = None) -> SparseTensor:
    """The difference of two sparse tensors."""
    return _on_union("subtract", operator.sub, x, y)


def multiply(x: SparseTensor, y: SparseTensor | float, name: str | None = None) -> SparseTensor:
    """The product with a number or a sparse tensor. As in Paddle, it stores the positions of either."""
    if isinstance(y, int | float):
        return sparse("multiply", x)._with_values(x._values * y)
    return _on_union("multiply", operator.mul, x, y)


def divide(x: SparseTensor, y: SparseTensor | float, name: str | None = None) -> SparseTensor:
    """The quotient by a number or a sparse tensor. The latter stores every position, since 0 / 0 is NaN."""
    if isinstance(y, int | float):
        return sparse("divide", x)._with_values(x._values / y)
    _check_pair("divide", x, y)
    sizes = x._sparse_shape
    values = (x.to_dense() / y.to_dense()).reshape([math.prod(sizes), *x._values.shape[1:]])
    return x._with_pattern(np.indices(sizes).reshape(len(sizes), -1), values, x.shape, True)
