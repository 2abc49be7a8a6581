"""Sorting and order statistics. NaN sorts above every number, and ties keep their order."""

import math
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes, place
from .._core.base import ranking
from .._core.dispatch.convert import int_tuple
from .._core.dispatch.op import Array, Ints, is_traced, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._arguments import paddles_only
from ._numerics import axis_last, axis_restored, constant, index_dtype, real_only, single_axis, widened

__all__ = ["argmax", "argmin", "argsort", "kthvalue", "mode", "msort", "sort", "topk"]

# From this many elements, preparing for a faster sort pays off.
_MANY = 256


class TopKRetType(NamedTuple):
    values: Tensor
    indices: Tensor


def order_of(rows: Array, descending: bool = False) -> Array:
    """The int64 indices that sort each row."""
    if ranking.can_pack(rows) and isinstance(rows, np.ndarray) and rows.size >= _MANY:
        return ranking.positions(np.sort(ranking.packed(rows, descending)))
    if ranking.can_pack(rows) and is_traced(rows) and place.traits().tuned_forms:
        return ranking.positions(lax.sort(ranking.packed(constant(rows), descending), is_stable=False))
    if descending:
        return rows.shape[-1] - 1 - order_of(rows[..., ::-1])[..., ::-1]
    if isinstance(rows, np.ndarray):
        return rows.argsort(-1, "stable")
    return jnp.argsort(lax.stop_gradient(rows), -1, stable=True).astype(dtypes.INT64)


def picked(rows: Array, indices: Array) -> Array:
    """The elements of each row at `indices`, which are known to be in range."""
    if isinstance(rows, np.ndarray):
        return rows[indices] if rows.ndim == 1 else np.take_along_axis(rows, indices, -1)
    return jnp.take_along_axis(rows, indices, -1, mode="promise_in_bounds")


@op(method=True, host=True, differentiable=False)
def argsort(
    x: Array, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None
) -> Array:
    """The indices that sort `x` along `axis`. The order is always stable.

    Args:
        descending: Largest first.
        stable: Changes nothing.
        out: A tensor to write the result to.

    Example:
        >>> paddle.argsort(paddle.to_tensor([30, 10, 20])).tolist()
        [1, 2, 0]
    """
    return axis_restored(order_of(axis_last("argsort", x, axis), descending), x, axis)


@op(host=True)
def _sort(x: Array, axis: int, descending: bool) -> Array:
    rows = axis_last("sort", x, axis)
    if isinstance(rows, np.ndarray):
        return axis_restored(np.sort(rows)[..., :: -1 if descending else 1], x, axis)
    return axis_restored(picked(rows, order_of(rows, descending)), x, axis)


@paddles_only
def sort(
    x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None
) -> Tensor:
    """`x` sorted along `axis`. The order is always stable.

    It gives values only; `argsort` gives the indices.

    Args:
        descending: Largest first.
        stable: Changes nothing.
        out: A tensor to write the result to.

    Example:
        >>> paddle.sort(paddle.to_tensor([3, 1, 2]), descending=True).tolist()
        [3, 2, 1]
    """
    return _sort(x, axis, descending)  # type: ignore[no-any-return]


@api(method=True)
def msort(input: Tensor) -> Tensor:
    """`input` sorted along its first axis."""
    return sort(input, 0)


def _extreme_index(name: str, x: Array, axis: Ints | None, keepdim: bool, dtype: Any) -> Array:
    xp, keys = namespace(x), x
    if x.dtype in dtypes.FLOATS:
        keys = xp.fmax(x, -math.inf) if name == "argmax" else xp.fmin(x, math.inf)
    if axis is not None:
        axis = single_axis(name, x, axis)
    return getattr(keys, name)(axis if x.ndim else None, keepdims=keepdim).astype(index_dtype(name, dtype))


@op(method=True, host=True, differentiable=False)
def argmax(
    x: Array, axis: Ints | None = None, keepdim: bool = False, dtype: DTypeLike = "int64", name: str | None = None
) -> Array:
    """The index of the first largest element, in the flattened tensor if there is no `axis`. NaN is skipped.

    Args:
        axis: One axis of `x`.
        keepdim: Keep each reduced axis, with size 1.
        dtype: "int64" or "int32".
        out: A tensor to write the result to.

    Example:
        >>> paddle.argmax(paddle.to_tensor([[1, 9], [7, 3]]), axis=1).tolist()
        [1, 0]
    """
    return _extreme_index("argmax", x, axis, keepdim, dtype)


@op(method=True, host=True, differentiable=False)
def argmin(
    x: Array, axis: Ints | None = None, keepdim: bool = False, dtype: DTypeLike = "int64", name: str | None = None
) -> Array:
    """The index of the first smallest element, in the flattened tensor if there is no `axis`. NaN is skipped."""
    return _extreme_index("argmin", x, axis, keepdim, dtype)


def _leading_on_host(rows: np.ndarray, k: int, largest: bool) -> np.ndarray:
    length = rows.shape[-1]
    if length >= _MANY and rows.size:
        cut = length - k if largest else k - 1
        threshold = np.partition(rows, cut)[..., cut, None]
        chosen = ~(rows < threshold) if largest else rows <= threshold
        if (chosen.sum(-1) == k).all():  # no tie straddles the cut
            candidates = chosen.nonzero()[-1].reshape(*rows.shape[:-1], k)
            return picked(candidates, order_of(picked(rows, candidates), largest))
    return order_of(rows, largest)[..., :k]


def _leading(rows: Array, k: int, largest: bool) -> Array:
    keys = widened(constant(rows))
    if rows.dtype not in dtypes.FLOATS:
        keys = keys if largest else ~keys
    else:  # `top_k` tells -0.0 from 0.0 and sorts a NaN by its sign bit
        keys = jnp.where(keys == 0, 0, keys if largest else -keys)
        if not largest:  # frees -inf to stand for NaN
            keys = jnp.where(keys < 0, jnp.nextafter(keys, jnp.zeros_like(keys)), keys)
        keys = jnp.where(keys != keys, math.nan if largest else -math.inf, keys)
    return lax.top_k(keys, k)[1].astype(dtypes.INT64)


def _check_rank(name: str, k: int, rows: Array) -> None:
    if not 1 <= k <= rows.shape[-1]:
        raise ValueError(f"(InvalidArgument) {name}: k must be in [1, {rows.shape[-1]}], got {k}.")


@op(host=True)
def _topk(x: Array, k: int, axis: int, largest: bool) -> tuple[Array, Array]:
    rows = axis_last("topk", x, axis)
    real_only("topk", x)
    _check_rank("topk", k, rows)
    indices = (_leading_on_host if isinstance(rows, np.ndarray) else _leading)(rows, k, largest)
    return axis_restored(picked(rows, indices), x, axis), axis_restored(indices, x, axis)


@api(method=True)
def topk(
    x: Tensor, k: Any, axis: int | None = None, largest: bool = True, sorted: bool = True, name: str | None = None
) -> TopKRetType:
    """The `k` largest or smallest elements along `axis`, by default the last, and their indices; always sorted.

    Args:
        x: The result has its shape, with `k` along `axis`.
        largest: False takes the smallest.
        sorted: Changes nothing.
        out: A tensor to write the result to.

    Example:
        >>> values, indices = paddle.topk(paddle.to_tensor([3, 9, 5]), 2)
        >>> values.tolist(), indices.tolist()
        ([9, 5], [1, 2])
    """
    (count,) = int_tuple(k)
    return TopKRetType(*_topk(x, count, -1 if axis is None else axis, largest))


def _one_per_row(x: Array, rows: Array, index: Array, axis: int, keepdim: bool) -> tuple[Array, Array]:
    """The values at `index`, which has one column, and `index`, in the shape that reducing `x` gives."""
    values = picked(rows, index)
    if keepdim:
        return axis_restored(values, x, axis), axis_restored(index, x, axis)
    return values[..., 0], index[..., 0]


@op(method=True, host=True)
def kthvalue(
    x: Array, k: int, axis: int | None = None, keepdim: bool = False, name: str | None = None
) -> tuple[Array, Array]:
    """The `k`-th smallest element along `axis`, counting from 1, and its index."""
    axis = -1 if axis is None else axis
    rows = axis_last("kthvalue", x, axis)
    _check_rank("kthvalue", k, rows)
    return _one_per_row(x, rows, order_of(rows)[..., k - 1 : k], axis, keepdim)


@op(method=True)
def mode(x: Array, axis: int = -1, keepdim: bool = False, name: str | None = None) -> tuple[Array, Array]:
    """The most frequent element along `axis`, the smallest of several, and the last index that holds it."""
    rows = axis_last("mode", x, axis)
    order = order_of(rows)
    ordered, positions = picked(rows, order), jnp.arange(rows.shape[-1])
    run_starts = lax.cummax(jnp.where(ordered != jnp.roll(ordered, 1, -1), positions, 0), rows.ndim - 1)
    longest_end = jnp.argmax(positions - run_starts, -1, keepdims=True)
    return _one_per_row(x, rows, picked(order, longest_end), axis, keepdim)
