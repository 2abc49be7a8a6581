"""Functions that move, drop or merge entries."""

import builtins
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core.dispatch import checks
from .._core.dispatch.convert import int_tuple
from .._core.dispatch.registry import also_named
from .._core.tensor import Tensor
from ._tensor import CooTensor, SparseTensor, distinct, pooled, sparse, take

__all__ = ["coalesce", "is_same_shape", "reshape", "slice", "sum", "transpose"]


def coalesce(x: CooTensor, name: str | None = None) -> CooTensor:
    """The entries in row-major order, those at the same position added up."""
    return x.coalesce()


def is_same_shape(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors, each dense or sparse, stand for the same shape."""
    return x.is_same_shape(y)


def transpose(x: SparseTensor, perm: Sequence[int], name: str | None = None) -> SparseTensor:
    """Reorder the axes. Sparse ones stay before dense ones."""
    rank = len(sparse("transpose", x)._sparse_shape)
    axes = [checks.axis_index(axis, x.ndim, "transpose") for axis in perm]
    if sorted(axes[:rank]) + sorted(axes[rank:]) != list(range(x.ndim)):
        raise ValueError(
            f"(InvalidArgument) transpose: {list(perm)} must reorder {x.ndim} axes, the {rank} sparse first."
        )
    values = x._values.transpose([0, *(axis - rank + 1 for axis in axes[rank:])]).clone()
    return x._in_format(CooTensor(x._indices[axes[:rank]], values, [x.shape[axis] for axis in axes]))


def _resolved(shape: Sequence[int], old: Sequence[int]) -> list[int]:
    sizes = [old[axis] if size == 0 and axis < len(old) else size for axis, size in enumerate(shape)]
    if sizes.count(-1) == 1 and 0 not in sizes:
        sizes[sizes.index(-1)] = math.prod(old) // -math.prod(sizes)
    if math.prod(sizes) != math.prod(old) or min(sizes, default=-1) < 0:
        raise ValueError(f"(InvalidArgument) reshape: cannot turn the shape {list(old)} into {list(shape)}.")
    return sizes


@also_named(input="x")
def reshape(x: SparseTensor, shape: Any, name: str | None = None) -> SparseTensor:
    """Give the sparse axes other sizes: one may be -1, and 0 keeps a size. Dense axes stay as they are."""
    sizes = _resolved(int_tuple(shape), sparse("reshape", x).shape)
    rank = len(sizes) - x.dense_dim()
    if rank < 1 or x._values.shape[1:] != sizes[rank:]:
        raise ValueError(f"(InvalidArgument) reshape: {sizes} must end with the dense axes {x._values.shape[1:]}.")
    coordinates = np.zeros((rank, 0), np.int64)
    if x.nnz():
        flat = np.ravel_multi_index(tuple(x._coordinates()), x._sparse_shape)
        coordinates = np.stack(np.unravel_index(flat, sizes[:rank]))
    return x._with_pattern(coordinates, x._values.clone(), sizes, x._is_coalesced)


def slice(x: SparseTensor, axes: Any, starts: Any, ends: Any, name: str | None = None) -> SparseTensor:
    """The part from `starts` to `ends` on `axes`, with Python's rules for negative and large bounds."""
    coordinates, sizes = sparse("slice", x)._coordinates().copy(), list(x.shape)
    axes, starts, ends = int_tuple(axes), int_tuple(starts), int_tuple(ends)
    if not len(axes) == len(starts) == len(ends):
        raise ValueError("(InvalidArgument) slice: `axes`, `starts` and `ends` must be of one length.")
    values, is_kept = x._values, np.ones(x.nnz(), bool)
    for given, start, end in zip(axes, starts, ends):
        axis = checks.axis_index(given, x.ndim, "slice")
        part = range(sizes[axis])[start:end]
        sizes[axis] = len(part)
        if axis < len(coordinates):
            coordinates[axis] -= part.start
            is_kept &= (coordinates[axis] >= 0) & (coordinates[axis] < len(part))
        else:
            values = values[
                (builtins.slice(None),) * (axis - len(coordinates) + 1) + (builtins.slice(start, end),)
            ]
    return x._with_pattern(coordinates[:, is_kept], take(values, np.flatnonzero(is_kept)), sizes, x._is_coalesced)


def sum(
    x: SparseTensor, axis: Any = None, dtype: Any = None, keepdim: bool = False, name: str | None = None
) -> SparseTensor:
    """The sparse sum over `axis`, by default all. A COO result keeps at least one sparse axis, a CSR one two."""
    rank = len(sparse("sum", x)._sparse_shape)
    named = () if axis is None else int_tuple(axis)
    axes = {checks.axis_index(each, x.ndim, "sum") for each in named} or set(range(x.ndim))
    values = x._values.astype(dtype or ("int64" if "bool" in str(x.dtype) else x.dtype))
    if dense := [each - rank + 1 for each in axes if each >= rank]:
        values = values.sum(dense, values.dtype, keepdim)
    kept = [each for each in range(rank) if keepdim or each not in axes]
    while len(kept) < (2 if x.is_sparse_csr() else 1):
        kept = sorted([*kept, max(set(range(rank)) - set(kept))])
    sizes = [1 if each in axes else x.shape[each] for each in kept]
    found, where = distinct(x._coordinates()[kept] * [[each not in axes] for each in kept], sizes)
    if not found.size and axes.issuperset(range(rank)):
        found = np.zeros((len(kept), 1), np.int64)
    return x._with_pattern(found, pooled(values, where, found.shape[1]), [*sizes, *values.shape[1:]], True)
