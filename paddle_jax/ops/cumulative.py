"""Running totals and extremes, differences and the trapezoid rule."""

from typing import Any

import jax.numpy as jnp
from jax import lax

from .._core import dtypes
from .._core.dispatch import checks, mutation
from .._core.dispatch.op import Array, Ints, Scalar, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor, snapshot
from ._numerics import axis_last, axis_restored, converted, index_dtype, is_number, like, single_axis, widened

__all__ = [
    "cummax", "cummin", "cumprod", "cumprod_", "cumsum", "cumsum_", "cumulative_trapezoid", "diff", "logcumsumexp",
    "trapezoid",
]  # fmt: skip


def _scanned(name: str, scan: Any, x: Array, axis: Ints | None) -> Array:
    """`scan(array, axis)` along an axis of `x`, or along all its elements."""
    try:
        x, axis = (x.ravel(), 0) if axis is None else (x, single_axis(name, x, axis))
    except ValueError as error:
        raise IndexError(str(error).replace("InvalidArgument", "OutOfRange")) from None
    return scan(widened(x), axis).astype(x.dtype) if x.ndim else x


@op(method=True, host=True)
def cumsum(x: Array, axis: Ints | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Array:
    """The running sum, of the flattened tensor if there is no `axis`. Integers give int64 by default.

    Args:
        dtype: What to convert `x` to first.
        out: A tensor to write the result to.

    Example:
        >>> paddle.cumsum(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
        [[1, 3], [3, 7]]
    """
    if dtype is None:
        dtype = x.dtype if x.dtype in dtypes.INEXACT else dtypes.INT64
    return _scanned("cumsum", namespace(x).cumsum, converted(x, dtype), axis)


@op(method=True, host=True)
def cumprod(x: Array, dim: Ints | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Array:
    """The running product, of the flattened tensor if there is no `dim`."""
    return _scanned("cumprod", namespace(x).cumprod, x if dtype is None else converted(x, dtype), dim)


@api(method=True)
def cumsum_(x: Tensor, axis: Any = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`cumsum`, written to `x`, which keeps its dtype by default and is flattened if there is no `axis`."""
    return mutation.write(x, cumsum(snapshot(x), axis, dtype or x.dtype), may_resize=True)


@api(method=True)
def cumprod_(x: Tensor, dim: Any = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`cumprod`, written to `x`, which is flattened if there is no `dim`."""
    return mutation.write(x, cumprod(snapshot(x), dim, dtype), may_resize=True)


@op(method=True, floating=True)
def logcumsumexp(
    x: Array, axis: Ints | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Array:
    """`log(cumsum(exp(x)))`, without overflow."""
    return _scanned("logcumsumexp", lax.cumlogsumexp, x if dtype is None else converted(x, dtype), axis)


def _running_extreme(name: str, scan: Any, x: Array, axis: int | None, dtype: Any) -> tuple[Array, Array]:
    x, axis = (x.ravel(), 0) if axis is None else (x, axis)
    rows = axis_last(name, x, axis)
    last = rows.ndim - 1
    is_record = (rows == scan(lax.stop_gradient(rows), last)) | (rows != rows)
    indices = lax.cummax(jnp.where(is_record, jnp.arange(rows.shape[-1]), 0), last)
    values = jnp.take_along_axis(rows, indices, -1)
    return axis_restored(values, x, axis), axis_restored(indices, x, axis).astype(index_dtype(name, dtype))


@op(method=True)
def cummax(
    x: Array, axis: int | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> tuple[Array, Array]:
    """The running maximum and the index where it was last seen. NaN beats every number."""
    return _running_extreme("cummax", lax.cummax, x, axis, dtype)


@op(method=True)
def cummin(
    x: Array, axis: int | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> tuple[Array, Array]:
    """The running minimum and the index where it was last seen. NaN beats every number."""
    return _running_extreme("cummin", lax.cummin, x, axis, dtype)


@op(method=True, host=True)
def diff(
    x: Array,
    n: int = 1,
    axis: int = -1,
    prepend: Array | None = None,
    append: Array | None = None,
    name: str | None = None,
) -> Array:
    """The `n`-th forward difference along `axis`, after joining `prepend` and `append` to the ends."""
    if n < 1:
        raise ValueError(f"diff: n must be at least 1, got {n}")
    checks.same_dtype("diff", x, prepend, append)
    xp, axis = namespace(x), checks.axis_index(axis, x.ndim, "diff")
    return xp.diff(xp.concatenate([each for each in (prepend, x, append) if each is not None], axis), n, axis)


def _trapezoids(name: str, y: Array, x: Array | None, dx: Any, axis: int) -> Array:
    """The area of each trapezoid, along the last axis."""
    if x is not None and dx is not None:
        raise ValueError(f"{name}: give x or dx, not both")
    heights = axis_last(name, y, axis)
    widths: Array
    if x is not None:
        widths = jnp.diff(x if x.ndim == 1 else axis_last(name, x, axis))
    elif dx is not None and not is_number(dx) and dx.ndim > 1:
        raise ValueError(f"{name}: dx must have at most one axis, got shape {list(dx.shape)}")
    else:
        widths = 1 if dx is None else dx
    return (heights[..., 1:] + heights[..., :-1]) * like(widths, y) / 2


@op(method=True, floating=True)
def trapezoid(
    y: Array, x: Array | None = None, dx: Array | Scalar | None = None, axis: int = -1, name: str | None = None
) -> Array:
    """The integral of `y`, sampled at `x` or every `dx`, by the trapezoid rule."""
    return _trapezoids("trapezoid", y, x, dx, axis).sum(-1)


@op(method=True, floating=True)
def cumulative_trapezoid(
    y: Array, x: Array | None = None, dx: Array | Scalar | None = None, axis: int = -1, name: str | None = None
) -> Array:
    """`trapezoid` up to each sample after the first."""
    return jnp.moveaxis(_trapezoids("cumulative_trapezoid", y, x, dx, axis).cumsum(-1), -1, axis)
