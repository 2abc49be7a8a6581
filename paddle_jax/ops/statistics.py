"""Spread, medians and quantiles."""

import functools
import math
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, Ints, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ._numerics import constant, reduced_axes, reduced_count, widened
from .sorting import order_of, picked

__all__ = ["is_empty", "median", "nanmedian", "nanquantile", "numel", "quantile", "std", "var"]

_ROUNDINGS = {"lower": jnp.floor, "higher": jnp.ceil, "nearest": jnp.round}


@api(method=True)
def numel(x: Tensor, name: str | None = None) -> Tensor:
    """The number of elements, as a 0-D int64 tensor.

    Args:
        x: A tensor. `x.size` is the same number as a Python int.
        out: A tensor to write the result to.

    Example:
        >>> paddle.numel(paddle.ones([2, 3])).item()
        6
    """
    if not isinstance(x, Tensor):
        raise TypeError(f"numel needs a Tensor, got {type(x).__name__}")
    return from_host(np.int64(x.size))


@api(method=True)
def is_empty(x: Tensor, name: str | None = None) -> Tensor:
    """Whether there are no elements, as a 0-D tensor."""
    return numel(x) == 0


@op(floating=True, host=True)
def _var(x: Array, axis: Ints | None, keepdim: bool, correction: float, root: bool) -> Array:
    axes, wide = reduced_axes("std" if root else "var", x, axis), widened(x)
    checks.floating_only("var", x)
    count = reduced_count(x, axes)
    centred = wide - wide.sum(axes, keepdims=True) / count
    variance = (centred * centred).sum(axes, keepdims=keepdim) / max(count - correction, 0)
    return (namespace(x).sqrt(variance) if root else variance).astype(x.dtype)


@api(method=True)
def var(
    x: Tensor,
    axis: Any = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    correction: float = 1,
) -> Tensor:
    """The sum of squared deviations over `count - correction`. `unbiased` sets the correction to 1 or 0."""
    if unbiased is not None and correction != 1:
        raise ValueError("var: give unbiased or correction, not both")
    return _var(x, axis, keepdim, correction if unbiased is None else int(unbiased), False)


@api(method=True)
def std(
    x: Tensor, axis: Any = None, unbiased: bool = True, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The standard deviation.

    Args:
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        unbiased: Divide by `n - 1`, as by default, or by `n`, as NumPy does.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.std(paddle.to_tensor([1.0, 3.0]), unbiased=False).item()
        1.0
    """
    return _var(x, axis, keepdim, int(unbiased is None or unbiased), True)


def _rows(name: str, x: Array, axis: Any, keepdim: bool) -> tuple[Array, tuple[int, ...]]:
    """`x` with the reduced axes merged into a last one, and the shape of the result."""
    axes = reduced_axes(name, x, axis)
    kept = [each for each in range(x.ndim) if each not in axes]
    shape = tuple(x.shape[each] for each in kept)
    rows = x.transpose((*kept, *axes)).reshape((*shape, reduced_count(x, axes)))
    return rows, tuple(1 if each in axes else size for each, size in enumerate(x.shape)) if keepdim else shape


@op
def _median(x: Array, axis: Ints | None, keepdim: bool, average: bool, skip_nan: bool) -> tuple[Array, Array]:
    rows, shape = _rows("median", x, axis, keepdim)
    is_float32 = x.dtype != dtypes.FLOAT64 and average and not skip_nan
    if is_float32 or (x.dtype not in dtypes.FLOATS and not rows.shape[-1]):
        rows = rows.astype(dtypes.FLOAT32)
    if not rows.shape[-1]:
        return jnp.full(shape, math.nan, rows.dtype), jnp.zeros(shape, dtypes.INT64)
    count = (rows == rows).sum(-1, keepdims=True)
    ranks = jnp.concatenate([jnp.maximum(count - 1, 0) // 2, count // 2], -1)
    if not skip_nan:  # NaN sorts last, so the first of them has the rank `count`
        ranks = jnp.where(count < rows.shape[-1], count, ranks)
    indices = picked(order_of(rows), ranks)
    middle = picked(rows, indices)
    if (
        rows.ndim == 1 and (not axis or len(axis) > 1) and rows.dtype in dtypes.FLOATS
    ):  # over all axes, elements equal to the result share its gradient
        shared = jnp.where(rows == middle[:, None], rows, -math.inf).max(-1)
        middle = jnp.where(middle[0] == middle[int(average)], shared, middle)
    low, high = widened(middle[..., 0]), widened(middle[..., 1])
    return ((low + high) / 2 if average else low).astype(rows.dtype).reshape(shape), indices[..., 0].reshape(shape)


def _middle(name: str, x: Tensor, axis: Any, keepdim: bool, mode: str) -> Any:
    if mode not in ("avg", "min"):
        raise ValueError(f"{name}: mode must be 'avg' or 'min', got {mode!r}")
    values, indices = _median(x, axis, keepdim, mode == "avg", name == "nanmedian")
    return (values, indices) if mode == "min" and isinstance(axis, int | np.integer) else values


def _lower_for_dim(function: Any) -> Any:
    @functools.wraps(function)
    def defaulting(*args: Any, **kwargs: Any) -> Any:
        if (kwargs.get("dim") is not None or "input" in kwargs) and len(args) < 4:
            kwargs.setdefault("mode", "min")
        if "input" in kwargs:
            args = (kwargs.pop("input"), *args)
        return function(*args, **kwargs)

    return defaulting


@api(method=True, aliases={"input": None})
@_lower_for_dim
def median(
    x: Tensor,
    axis: int | None = None,
    keepdim: bool = False,
    mode: str = "avg",
    name: str | None = None,
    *,
    dim: int | None = None,
) -> Any:
    """The mean of the middle two elements; with `mode="min"` the lower one and, given an `axis`, its index.

    `mode` is "avg" by default, but "min" if an argument has its PyTorch name, `input` or `dim`.
    """
    if dim is not None and axis is not None:
        raise ValueError("median: `dim` is another name for `axis`; give only one")
    axis = axis if dim is None else dim
    if isinstance(axis, list | tuple):
        raise ValueError(f"median: axis must be an int or None, got {axis}")
    return _middle("median", x, axis, keepdim, mode)


@api(method=True)
def nanmedian(
    x: Tensor, axis: Any = None, keepdim: bool = False, mode: str = "avg", name: str | None = None
) -> Any:
    """`median` of the elements that are not NaN. Several axes may be given."""
    return _middle("nanmedian", x, axis, keepdim, mode)


@op(saves="nothing")
def _quantile(x: Array, q: Array, axis: Ints | None, keepdim: bool, interpolation: str, skip_nan: bool) -> Array:
    checks.floating_only("quantile", x)
    rows, shape = _rows("quantile", widened(x), axis, keepdim)
    if not rows.shape[-1]:
        raise ValueError(f"(InvalidArgument) quantile: there are no elements to rank in shape {list(x.shape)}.")
    ordered, count = picked(rows, order_of(rows)), (rows == rows).sum(-1, keepdims=True)
    rank = constant(q).ravel().astype(dtypes.FLOAT64) * jnp.maximum(count - 1, 0)
    rank = rank.astype(rows.dtype) if rows.shape[-1] < 1 << 20 else rank  # so that 0.1 * 30 is 3
    if not skip_nan:
        rank = jnp.where(count < rows.shape[-1], rows.shape[-1] - 1, rank)

    def at(rounding: str) -> Array:
        return picked(ordered, _ROUNDINGS[rounding](rank).astype(dtypes.INT64))

    if interpolation in _ROUNDINGS:
        result = at(interpolation)
    else:
        weight = 0.5 if interpolation == "midpoint" else (rank - jnp.floor(rank)).astype(rows.dtype)
        low, high = at("lower"), at("higher")
        result = jnp.where(rank == jnp.floor(rank), low, (1 - weight) * low + weight * high)
    return jnp.moveaxis(result, -1, 0).reshape(shape if q.size == 1 else (q.size, *shape)).astype(x.dtype)


@op(host=True, differentiable=False)
def _are_fractions(q: Array) -> Array:
    return ((q >= 0) & (q <= 1)).all()


def _quantiles(name: str, x: Tensor, q: Any, axis: Any, keepdim: bool, interpolation: str) -> Tensor:
    if interpolation not in ("linear", "midpoint", *_ROUNDINGS):
        raise ValueError(
            f"{name}: interpolation must be linear, lower, higher, midpoint or nearest, got {interpolation!r}"
        )
    q = q if isinstance(q, Tensor) else as_tensor(np.asarray(q, dtypes.FLOAT64))
    if q.ndim > 1 or not q.size:
        raise ValueError(f"{name}: q must be a number or a non-empty list of them, got shape {list(q.shape)}")
    q = checks.require(q, _are_fractions(q), ValueError(f"{name}: q must be in [0, 1]"))
    return _quantile(x, q, axis, keepdim, interpolation, name == "nanquantile")


@api(method=True)
def quantile(
    x: Tensor,
    q: Any,
    axis: Any = None,
    keepdim: bool = False,
    interpolation: str = "linear",
    name: str | None = None,
) -> Tensor:
    """The values below which the fractions `q` of the elements lie. Two or more fractions add a first axis.

    Args:
        q: A number in `[0, 1]`, or a list of them.
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        interpolation: Between two elements: "linear", "lower", "higher", "midpoint" or "nearest".
        out: A tensor to write the result to.

    Example:
        >>> paddle.quantile(paddle.to_tensor([1.0, 2.0, 3.0, 4.0]), 0.5).item()
        2.5
    """
    return _quantiles("quantile", x, q, axis, keepdim, interpolation)


@api(method=True)
def nanquantile(
    x: Tensor, q: Any, axis: Any = None, keepdim: bool = False, interpolation: str = "linear"
) -> Tensor:
    """`quantile` of the elements that are not NaN."""
    return _quantiles("nanquantile", x, q, axis, keepdim, interpolation)
