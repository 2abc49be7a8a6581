"""Counting values into bins. None of these passes a gradient."""

import math
from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, Scalar, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor

__all__ = ["bincount", "histogram", "histogram_bin_edges", "histogramdd"]


def _span(x: Array, low: Scalar, high: Scalar, margin: float) -> tuple[Array, Array]:
    """The given range, or that of `x` if it is empty, widened by `margin` if it still is."""
    low, high = low.astype(x.dtype), high.astype(x.dtype)
    if x.size:
        automatic = low == high
        low, high = jnp.where(automatic, jnp.nanmin(x), low), jnp.where(automatic, jnp.nanmax(x), high)
    return jnp.where(low == high, low - margin, low), jnp.where(low == high, high + margin, high)


def _check_bins(name: str, bins: int, low: float, high: float) -> None:
    if bins < 1 or low > high or not math.isfinite(high - low):
        raise ValueError(
            f"(InvalidArgument) {name} needs at least one bin and a finite range with min <= max, "
            f"got {bins} bins over [{low}, {high}]."
        )


@op(differentiable=False)
def _histogram(
    x: Array, bins: int, low: Scalar, high: Scalar, weight: Array | None, density: bool
) -> tuple[Array, Array]:
    if weight is not None and weight.shape != x.shape:
        raise ValueError(f"(InvalidArgument) histogram: weight must have the input's shape, {list(x.shape)}.")
    x = x.ravel().astype(dtypes.FLOAT32 if x.dtype == dtypes.FLOAT32 else dtypes.FLOAT64)
    low, high = _span(x, low, high, 1)
    inside = (x >= low) & (x <= high)
    index = jnp.clip(jnp.where(inside, (x - low) * bins / (high - low), 0).astype(dtypes.INT64), 0, bins - 1)
    amounts = inside.astype(dtypes.INT64) if weight is None else jnp.where(inside, weight.ravel(), 0)
    counts = jnp.zeros(bins, dtypes.INT64 if weight is None else dtypes.FLOAT64).at[index].add(amounts)
    if density:
        counts = counts / (counts.sum() * (high - low).astype(dtypes.FLOAT64) / bins)
    return counts if counts.dtype == dtypes.INT64 else counts.astype(dtypes.FLOAT32), jnp.isfinite(high - low)


@api(method=True)
def histogram(
    input: Tensor,
    bins: int = 100,
    min: float = 0.0,
    max: float = 0.0,
    weight: Tensor | None = None,
    density: bool = False,
    name: str | None = None,
) -> Tensor:
    """Counts in equal bins over `[min, max]`, or over the data if those are equal. Weights give float32."""
    _check_bins("histogram", bins, min, max)
    counts, finite = _histogram(input, bins, min, max, weight, density)
    return checks.require(
        counts, finite, ValueError("(InvalidArgument) histogram: the data's range is not finite.")
    )


@op(differentiable=False)
def _bin_edges(x: Array, bins: int, low: Scalar, high: Scalar) -> Array:
    return jnp.linspace(*_span(x.astype(dtypes.FLOAT64), low, high, 0.5), bins + 1).astype(dtypes.FLOAT32)


@api(method=True)
def histogram_bin_edges(
    input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0, name: str | None = None
) -> Tensor:
    """The `bins + 1` float32 edges of equal bins over `[min, max]`, or over the data if those are equal."""
    _check_bins("histogram_bin_edges", bins, min, max)
    return _bin_edges(input, bins, min, max)


def _read(x: Any) -> Any:
    return array_of(x) if isinstance(x, Tensor) else x


@api(method=True)
def histogramdd(
    x: Tensor,
    bins: Any = 10,
    ranges: Sequence[float] | None = None,
    density: bool = False,
    weights: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, list[Tensor]]:
    """The histogram of the points in the last axis of `x`, and its edges.

    `bins` is a count, or a count or tensor of edges per coordinate. `ranges` is flat: low, high, low, high, ...
    """
    points = _read(as_tensor(x))
    if points.ndim < 2 or points.dtype not in (dtypes.FLOAT32, dtypes.FLOAT64):
        raise AssertionError("histogramdd needs a float32 or float64 Tensor with at least two axes.")
    width = points.shape[-1]
    if ranges is not None and len(ranges) != 2 * width:
        raise AssertionError(f"histogramdd: ranges must hold {2 * width} numbers, got {len(ranges)}.")
    counts, edges = np.histogramdd(
        points.reshape(-1, width),
        [_read(each) for each in bins] if isinstance(bins, list | tuple) else bins,
        None if ranges is None else list(zip(ranges[::2], ranges[1::2])),
        density,
        None if weights is None else _read(weights).ravel(),
    )
    return from_host(counts.astype(points.dtype)), [from_host(each.astype(points.dtype)) for each in edges]


@api(method=True)
def bincount(x: Tensor, weights: Tensor | None = None, minlength: Any = 0, name: str | None = None) -> Tensor:
    """How often each of 0, 1, 2, ... occurs in the 1-D tensor `x`, or the sum of its `weights`."""
    values, amounts = _read(as_tensor(x)), _read(weights)
    if values.dtype not in dtypes.INTEGERS:
        raise TypeError(f"bincount needs an integer Tensor, got {values.dtype}")
    if values.ndim != 1 or values.min(initial=0) < 0:
        raise ValueError("(InvalidArgument) bincount needs a 1-D Tensor without negative values.")
    counts = np.bincount(values, amounts, int(minlength))
    if amounts is None:
        return from_host(counts)
    return from_host(counts.astype(dtypes.FLOAT32 if amounts.dtype == dtypes.FLOAT32 else dtypes.FLOAT64))
