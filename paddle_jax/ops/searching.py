"""Finding elements. `nonzero` and the `unique` functions read their input, as its values decide their shapes."""

import functools
import math
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._numerics import index_dtype, widened
from .sorting import picked

__all__ = ["argwhere", "bucketize", "isin", "nonzero", "searchsorted", "unique", "unique_consecutive"]

# Up to this many boundaries, comparing with all of them is cheaper than bisecting.
_COMPARE_UP_TO = 32


@api(method=True)
def nonzero(x: Tensor, as_tuple: bool = False) -> Any:
    """The indices of the non-zero elements: one row each, or with `as_tuple` one 1-D tensor per axis.

    Args:
        x: A tensor with at least one axis; the result is int64 `[count, x.ndim]`. Its values must be computed
            first.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nonzero(paddle.to_tensor([[0, 5], [7, 0]])).tolist()
        [[0, 1], [1, 0]]
    """
    array = array_of(as_tensor(x))
    if not array.ndim:
        raise ValueError("(InvalidArgument) nonzero needs a Tensor with at least one axis.")
    indices = array.nonzero()
    return tuple(map(from_host, indices)) if as_tuple else from_host(np.stack(indices, 1))


@api(method=True)
def argwhere(input: Tensor) -> Tensor:
    """`nonzero`, with one row per element."""
    return nonzero(input)


@op(host=True, differentiable=False)
def _searchsorted(sequence: Array, values: Array, sorter: Array | None, side: Any, int32: bool) -> Array:
    if not sequence.ndim or (sequence.ndim > 1 and sequence.shape[:-1] != values.shape[:-1]):
        raise RuntimeError(
            "(Unavailable) searchsorted: the sequence must be 1-D or match the values in all axes but the "
            f"last, got shapes {list(sequence.shape)} and {list(values.shape)}."
        )
    if sorter is not None:
        if sorter.shape != sequence.shape:
            raise ValueError("(InvalidArgument) searchsorted: sorter must have the shape of the sequence.")
        sequence = picked(sequence, sorter)
    dtype = dtypes.INT32 if int32 else dtypes.INT64
    if isinstance(sequence, np.ndarray):
        return sequence.searchsorted(values, side).astype(dtype) if sequence.ndim == 1 else NotImplemented
    common = np.promote_types(widened(sequence).dtype, widened(values).dtype)
    method = "compare_all" if sequence.shape[-1] <= _COMPARE_UP_TO else "scan_unrolled"
    search: Any = functools.partial(jnp.searchsorted, side=side, method=method)
    for _ in sequence.shape[:-1]:
        search = jax.vmap(search)
    return search(sequence.astype(common), values.astype(common)).astype(dtype)


@api
def searchsorted(
    sorted_sequence: Tensor,
    values: Tensor,
    out_int32: bool = False,
    right: bool = False,
    name: str | None = None,
    *,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Where to insert `values` to keep the last axis sorted: before equal elements, or after them if `right`."""
    if side not in (None, "left", "right"):
        raise ValueError(f"searchsorted: side must be 'left' or 'right', got {side!r}")
    if sorter is not None:
        sorter = checks.in_bounds(sorter, 0, sorted_sequence.shape[-1], "searchsorted: sorter")
    return _searchsorted(sorted_sequence, values, sorter, side or ("right" if right else "left"), out_int32)


@api(method=True)
def bucketize(
    x: Tensor, sorted_sequence: Tensor, out_int32: bool = False, right: bool = False, name: str | None = None
) -> Tensor:
    """`searchsorted` of `x` in 1-D boundaries."""
    if sorted_sequence.ndim != 1:
        raise ValueError(f"bucketize: the boundaries must be 1-D, got shape {list(sorted_sequence.shape)}")
    return searchsorted(sorted_sequence, x, out_int32, right)


@op(method=True, promote=True, host=True, differentiable=False)
def isin(
    x: Array, test_x: Array, assume_unique: bool = False, invert: bool = False, name: str | None = None
) -> Array:
    """Which elements of `x` occur in `test_x`, or with `invert` do not. `assume_unique` is only a hint."""
    return namespace(x).isin(x, test_x, invert=invert)


def _slices(name: str, x: Tensor, axis: int | None) -> tuple[np.ndarray, int]:
    """The array and the axis along which its slices are compared."""
    array = array_of(as_tensor(x))
    axis_from_front = checks.axis_index(axis or 0, array.ndim, name)
    return array.ravel() if axis is None or not array.ndim else array, axis_from_front


def _with_extras(name: str, values: np.ndarray, dtype: DTypeLike, *extras: tuple[bool, np.ndarray]) -> Any:
    kind = index_dtype(name, dtypes.as_numpy(dtype))
    asked = [from_host(array.astype(kind)) for wanted, array in extras if wanted]
    return (from_host(values), *asked) if asked else from_host(values)


@api(method=True)
def unique(
    x: Tensor,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: DTypeLike = "int64",
    sorted: bool = True,
    name: str | None = None,
) -> Any:
    """The distinct elements, or slices along `axis`, always sorted.

    On request also where each first occurs, which of them each input is, and how often each occurs.

    Args:
        x: Flattened if there is no `axis`.
        return_index, return_inverse, return_counts: Ask for those three, which follow the values in that order.
        dtype: Theirs, "int64" or "int32".
        sorted: Changes nothing.
        out: A tensor to write the result to.

    Example:
        >>> values, counts = paddle.unique(paddle.to_tensor([3, 1, 3]), return_counts=True)
        >>> values.tolist(), counts.tolist()
        ([1, 3], [1, 2])
    """
    array, axis = _slices("unique", x, axis)
    along = axis if array.ndim > 1 else None
    _, first, inverse, counts = np.unique(widened(array), True, True, True, along, equal_nan=False)
    extras = (return_index, first), (return_inverse, inverse.ravel()), (return_counts, counts)
    return _with_extras("unique", array.take(first, axis), dtype, *extras)


@api(method=True)
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: DTypeLike = "int64",
    name: str | None = None,
) -> Any:
    """The first of each run of equal elements or slices; on request the run of each input and run lengths."""
    array, axis = _slices("unique_consecutive", x, axis)
    moved = np.moveaxis(array, axis, 0)
    rows = moved.reshape(len(moved), math.prod(moved.shape[1:]))
    starts_run = np.ones(len(rows), bool)
    starts_run[1:] = (rows[1:] != rows[:-1]).any(1)
    (starts,) = starts_run.nonzero()
    extras = (return_inverse, starts_run.cumsum() - 1), (return_counts, np.diff(starts, append=len(rows)))
    return _with_extras("unique_consecutive", array.take(starts, axis), dtype, *extras)
