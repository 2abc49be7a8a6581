"""Reductions over axes. An `axis` of None or `[]` means all of them."""

import functools
import inspect
import math
from typing import Any

import numpy as np
from jax import lax

from .._core import dtypes
from .._core.dispatch.op import Array, Ints, namespace, op
from .._core.dispatch.registry import api, delivered
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._arguments import paddles_only
from ._numerics import constant, converted, reduced_axes, reduced_count, widened

__all__ = [
    "all", "amax", "amin", "any", "count_nonzero", "logsumexp", "max", "mean", "min", "nanmean", "nansum", "prod",
    "reduce_as", "sum",
]  # fmt: skip


def _total(x: Array, axes: tuple[int, ...], dtype: Any, keepdim: bool) -> Array:
    if dtype is None:
        dtype = dtypes.INT64 if x.dtype in (dtypes.BOOL, dtypes.INT32) else x.dtype
    if dtype != x.dtype:
        x = converted(x, dtype)
    if dtype.itemsize == 2 and dtype in dtypes.FLOATS:
        return widened(x).sum(axes, keepdims=keepdim).astype(dtype)
    return x.sum(axes, dtype, keepdims=keepdim)


def _sum_on_host(x: Array, axis: tuple[int, ...] | None, dtype: Any, keepdim: bool) -> Array:
    if dtype is None and x.dtype.kind == "f":
        return np.add.reduce(x, axis or None, keepdims=keepdim)  # type: ignore[call-overload]
    return _total(x, reduced_axes("sum", x, axis), dtype, keepdim)


@op(host=_sum_on_host)
def _sum(x: Array, axis: Ints | None, dtype: DTypeLike | None, keepdim: bool) -> Array:
    return _total(x, reduced_axes("sum", x, axis), dtype, keepdim)


def _keepdim_may_lead(function: Any) -> Any:
    """Read `sum(x, axis, keepdim, dtype)`, PyTorch's order, which a bool in third place gives away."""

    @functools.wraps(function)
    def reordering(*args: Any, **kwargs: Any) -> Any:
        if len(args) > 2 and type(args[2]) is bool:
            args = (*args[:2], args[3] if len(args) > 3 else kwargs.pop("dtype", None), args[2])
        return function(*args, **kwargs)

    return reordering


@api(method=True)
@_keepdim_may_lead
def sum(x: Tensor, axis: Any = None, dtype: Any = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The sum, after converting to `dtype`. Booleans and int32 give int64.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.sum(paddle.to_tensor([[1, 2], [3, 4]]), axis=0).tolist()
        [4, 6]
    """
    return _sum(x, axis, dtype, keepdim)


@op(method=True, host=True)
def nansum(
    x: Array,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Array:
    """`sum` with NaN counted as 0."""
    xp = namespace(x)
    return _total(xp.where(x == x, x, xp.zeros_like(x)), reduced_axes("nansum", x, axis), dtype, keepdim)


def _mean_on_host(x: Array, axis: tuple[int, ...] | None, keepdim: bool, name: Any, dtype: Any) -> Array:
    if dtype is not None or x.dtype.kind != "f" or not x.size:
        return inspect.unwrap(mean)(x, axis, keepdim, name, dtype)
    total = np.add.reduce(x, axis or None, keepdims=keepdim)  # type: ignore[call-overload]
    return total / (x.size // total.size)


@op(method=True, host=_mean_on_host)
def mean(
    x: Array,
    axis: Ints | None = None,
    keepdim: bool = False,
    name: str | None = None,
    dtype: DTypeLike | None = None,
) -> Array:
    """The mean, after converting to `dtype`. That of integers is truncated; that of booleans is float32.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.mean(paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]]), axis=1).tolist()
        [1.5, 3.5]
    """
    x = x if dtype is None else converted(x, dtype)
    x = x.astype(dtypes.FLOAT32) if x.dtype == dtypes.BOOL else x
    axes = reduced_axes("mean", x, axis)
    count = reduced_count(x, axes)
    if x.dtype in dtypes.INEXACT:
        return (widened(x).sum(axes, keepdims=keepdim) / count).astype(x.dtype)
    total = x.sum(axes, dtypes.INT64, keepdims=keepdim)
    return (namespace(x).sign(total) * (abs(total) // (count or 1))).astype(x.dtype)


@op(method=True, floating=True, host=True)
def nanmean(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """The mean of the elements that are not NaN."""
    axes, counted = reduced_axes("nanmean", x, axis), x == x
    total = namespace(x).where(counted, widened(x), 0).sum(axes, keepdims=keepdim)
    return (total / counted.sum(axes, total.dtype, keepdims=keepdim)).astype(x.dtype)


@op(method=True, host=True)
def amax(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """The largest element, or NaN if there is one. Ties share the gradient."""
    return x.max(reduced_axes("max", x, axis), keepdims=keepdim)


@op(method=True, host=True)
def amin(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """The smallest element, or NaN if there is one. Ties share the gradient."""
    return x.min(reduced_axes("min", x, axis), keepdims=keepdim)


@paddles_only
def max(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The largest element. It gives values only; `argmax` gives the indices.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.max(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
        [2, 4]
    """
    return amax(x, axis, keepdim)  # type: ignore[no-any-return]


@paddles_only
def min(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The smallest element. It gives values only; `argmin` gives the indices.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.min(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
        [1, 3]
    """
    return amin(x, axis, keepdim)  # type: ignore[no-any-return]


@op(host=True)
def _prod(x: Array, axis: Ints | None, keepdim: bool, dtype: DTypeLike | None) -> Array:
    x = x if dtype is None else converted(x, dtype)
    wide = widened(x)
    return wide.prod(reduced_axes("prod", x, axis), wide.dtype, keepdims=keepdim).astype(x.dtype)


@api(method=True)
def prod(
    x: Tensor, axis: Any = None, keepdim: bool = False, dtype: DTypeLike | None = None, out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:  # fmt: skip
    """The product, after converting to `dtype`.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.prod(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
        [2, 12]
    """
    return delivered(_prod(x, axis, keepdim, dtype), out)


@op(method=True, host=True, differentiable=False)
def all(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """Whether no element is zero.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.all(paddle.to_tensor([[1, 1], [1, 0]]), axis=1).tolist()
        [True, False]
    """
    return x.astype(dtypes.BOOL).all(reduced_axes("all", x, axis), keepdims=keepdim)


@op(method=True, host=True, differentiable=False)
def any(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """Whether some element is not zero.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.any(paddle.to_tensor([[0, 1], [0, 0]]), axis=1).tolist()
        [True, False]
    """
    return x.astype(dtypes.BOOL).any(reduced_axes("any", x, axis), keepdims=keepdim)


@op(method=True, host=True, differentiable=False)
def count_nonzero(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """How many elements are not zero."""
    return (x != 0).sum(reduced_axes("count_nonzero", x, axis), dtypes.INT64, keepdims=keepdim)


@op(method=True, floating=True, host=True)
def logsumexp(x: Array, axis: Ints | None = None, keepdim: bool = False, name: str | None = None) -> Array:
    """`log(sum(exp(x)))`, without overflow.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> round(paddle.logsumexp(paddle.to_tensor([1000.0, 1000.0])).item(), 2)
        1000.69
    """
    xp, axes, wide = namespace(x), reduced_axes("logsumexp", x, axis), widened(x)
    peak = constant(wide).max(axes, keepdims=True, initial=-math.inf)
    peak = xp.where(xp.isfinite(peak), peak, 0)
    result = xp.log(xp.exp(wide - peak).sum(axes, keepdims=True)) + peak
    return (result if keepdim else result.squeeze(axes)).astype(x.dtype)


@op(method=True)
def reduce_as(x: Array, target: Array, name: str | None = None) -> Array:
    """Sum `x` down to the shape of `target`, undoing a broadcast."""
    if lax.broadcast_shapes(x.shape, target.shape) != x.shape:
        raise ValueError(
            f"(InvalidArgument) reduce_as: {list(target.shape)} does not broadcast to {list(x.shape)}."
        )
    padded = (1,) * (x.ndim - target.ndim) + target.shape
    axes = tuple(axis for axis, size in enumerate(padded) if size == 1)
    return _total(x, axes, None, True).reshape(target.shape)
