"""Sparse tensors from their parts, and from dense tensors."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ops
from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch import checks, staging
from .._core.dispatch.convert import from_host, int_tuple
from .._core.tensor import Tensor
from ._tensor import CooTensor, CsrTensor, SparseTensor, sparse, take


def _index_tensor(name: str, given: Any) -> Tensor:
    index = given if isinstance(given, Tensor) else ops.to_tensor(given)
    if not isinstance(given, Tensor) and not index.size:  # an empty list says nothing of its dtype
        return index.astype("int64")
    if dtypes.as_numpy(index.dtype).kind != "i":
        raise TypeError(f"`{name}` must hold signed integers, got {index.dtype}.")
    return index


def _value_tensor(values: Any, dtype: Any, place: Any, stop_gradient: bool) -> Tensor:
    if not isinstance(values, Tensor):
        return ops.to_tensor(values, dtype, place, stop_gradient)
    values = values if dtype is None else values.astype(dtype)
    values = values if place is None else values.to(place)
    return values.detach() if stop_gradient else values.requires_grad_()


def sparse_coo_tensor(
    indices: Any, values: Any, shape: Sequence[int] | None = None, dtype: Any = None, place: Any = None,
    stop_gradient: bool = True,
) -> CooTensor:  # fmt: skip
    """The tensor that has `values[i]` at `indices[:, i]`; by default of the smallest shape that holds them.

    As in Paddle, no gradient reaches `values` unless `stop_gradient=False`.
    """
    indices, values = _index_tensor("indices", indices), _value_tensor(values, dtype, place, stop_gradient)
    if indices.ndim != 2 or not indices.shape[0] or values.shape[:1] != indices.shape[1:]:
        raise ValueError(
            f"`indices` must be [sparse axes, entries] and `values` have a row for each entry; got "
            f"{list(indices.shape)} and {list(values.shape)}."
        )
    rank = indices.shape[0]
    if shape is None:
        shape = [*(array_of(indices).astype(np.int64).max(1, initial=-1) + 1).tolist(), *values.shape[1:]]
    sizes = list(int_tuple(shape))
    if len(sizes) < rank or values.shape[1:] != sizes[rank:] or min(sizes) < 0:
        raise ValueError(f"`shape` must be {rank} sizes and then {list(values.shape[1:])}, got {sizes}.")
    indices = indices.clone()
    if staging.stager() is None:
        inside = (indices >= 0) & (indices.astype("int64") < ops.to_tensor(sizes[:rank]).unsqueeze(1))
        indices = checks.require(indices, inside, ValueError(f"`indices` must lie within the shape {sizes}."))
    return CooTensor(indices, values, sizes)


def _shape_of_csr(crows: np.ndarray, cols: np.ndarray) -> list[int]:
    batch = int((np.diff(crows) < 0).sum()) + 1
    matrix = [len(crows) // batch - 1, int(cols.max(initial=-1)) + 1]
    return matrix if batch == 1 else [batch, *matrix]


def sparse_csr_tensor(
    crows: Any, cols: Any, values: Any, shape: Sequence[int] | None = None, dtype: Any = None, place: Any = None,
    stop_gradient: bool = True,
) -> CsrTensor:  # fmt: skip
    """The matrix whose row `r` has the entries from `crows[r]` to `crows[r + 1]` of `cols` and `values`.

    For a batch of matrices each of the three is joined, and `crows` starts again from 0 for each matrix.
    """
    offsets, columns = (array_of(_index_tensor(*each)) for each in (("crows", crows), ("cols", cols)))
    values = _value_tensor(values, dtype, place, stop_gradient)
    if offsets.ndim != 1 or columns.ndim != 1 or values.shape != columns.shape:
        raise ValueError("`crows`, `cols` and `values` must be vectors, the last two of one length.")
    sizes = _shape_of_csr(offsets, columns) if shape is None else list(int_tuple(shape))
    if len(sizes) not in (2, 3) or len(offsets) != math.prod(sizes[:-2]) * (sizes[-2] + 1):
        raise ValueError(
            f"The shape {sizes} must have 2 or 3 axes, and `crows` an entry more than a matrix has rows."
        )
    starts = offsets.reshape(-1, sizes[-2] + 1)
    counts = np.diff(starts).ravel()
    if starts[:, 0].any() or (counts < 0).any() or counts.sum() != len(columns):
        raise ValueError(f"`crows` must rise from 0 in each matrix, and count {len(columns)} entries in all.")
    if ((columns < 0) | (columns >= sizes[-1])).any():
        raise ValueError(f"`cols` must be in [0, {sizes[-1]}).")
    rows = np.arange(len(counts)).repeat(counts)
    is_coalesced = bool(((np.diff(rows) > 0) | (np.diff(columns) > 0)).all())
    coordinates = np.stack([*(np.divmod(rows, sizes[1]) if len(sizes) == 3 else [rows]), columns])
    kind = np.result_type(offsets, columns, np.int32)
    return CsrTensor(from_host(coordinates.astype(kind)), values, sizes, is_coalesced)


def from_dense(x: Tensor, sparse_dim: int) -> CooTensor:
    if not 0 < sparse_dim <= x.ndim:
        raise ValueError(f"(InvalidArgument) `sparse_dim` must be in [1, {x.ndim}], got {sparse_dim}.")
    sizes, row = x.shape[:sparse_dim], x.shape[sparse_dim:]
    is_stored = (array_of(x) != 0).any(tuple(range(sparse_dim, x.ndim)))
    values = take(x.reshape([math.prod(sizes), *row]), np.flatnonzero(is_stored))
    return CooTensor(from_host(np.array(is_stored.nonzero(), np.int64)), values, x.shape, True)


def mask_as(x: Tensor, mask: SparseTensor, name: str | None = None) -> SparseTensor:
    """The elements of `x` at the positions of `mask`, in its format."""
    return sparse("mask_as", mask)._with_values(mask._stored(x))
