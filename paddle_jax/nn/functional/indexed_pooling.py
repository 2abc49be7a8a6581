"""Pooling whose positions are run-time values: unpooling and fractional max pooling."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from ..._core import dtypes, random
from ..._core.dispatch import checks
from ..._core.dispatch.convert import int_tuple, static
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ._pool_arguments import is_channels_last, output_sizes, per_axis, spatial_shape

__all__ = ["fractional_max_pool2d", "fractional_max_pool3d", "max_unpool1d", "max_unpool2d", "max_unpool3d"]


@op
def _scatter_planes(x: Array, indices: Array, space: tuple[int, ...]) -> Array:
    planes, count = x.shape[0] * x.shape[1], math.prod(x.shape[2:])
    values, targets = x.reshape(planes, count), indices.reshape(planes, count)
    rows = jnp.arange(planes)[:, None]
    # Overlapping windows repeat an index. The last one wins, but as in Paddle each of them gets the gradient.
    order = jnp.broadcast_to(jnp.arange(count, dtype=dtypes.INT32), targets.shape)
    winners = jnp.full((planes, math.prod(space)), -1, dtypes.INT32).at[rows, targets].max(order)
    if x.dtype in dtypes.FLOATS:
        losing = jnp.where(jnp.isfinite(values), values - lax.stop_gradient(values), 0)
    else:
        losing = jnp.zeros_like(values)
    added = jnp.where(winners[rows, targets] == order, values, losing)
    return jnp.zeros(winners.shape, x.dtype).at[rows, targets].add(added).reshape(*x.shape[:2], *space)


def _unpool(
    x: Tensor,
    indices: Tensor,
    rank: int,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    data_format: str,
    output_size: Any,
) -> Tensor:
    name = f"max_unpool{rank}d"
    if is_channels_last(name, data_format, rank):
        raise ValueError(f"{name}: data_format must be channels first, got {data_format!r}.")
    pooled = spatial_shape(name, x, rank)
    if indices.shape != x.shape:
        raise ValueError(
            f"(InvalidArgument) {name}: indices must have the shape {list(x.shape)}, got {list(indices.shape)}."
        )
    kernel = per_axis(name, "kernel_size", static(kernel_size), rank)
    stride = kernel if stride is None else per_axis(name, "stride", static(stride), rank)
    padding = per_axis(name, "padding", static(padding), rank, least=0)
    space = tuple((n - 1) * s + k - 2 * p for n, k, s, p in zip(pooled, kernel, stride, padding))
    if output_size is not None:
        natural, space = space, int_tuple(output_size)
        space = per_axis(name, "output_size", space[2:] if len(space) == rank + 2 else space, rank)
        if any(abs(wanted - size) >= step for wanted, size, step in zip(space, natural, stride)):
            raise ValueError(f"{name}: output_size {list(space)} is a stride or more from {list(natural)}.")
    return _scatter_planes(
        x, checks.in_bounds(indices, 0, math.prod(space), f"{name}: indices", ValueError), space
    )


@api
def max_unpool1d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    data_format: str = "NCL",
    output_size: Any = None,
    name: str | None = None,
) -> Tensor:
    """`max_unpool2d` for `[batch, channels, length]`."""
    return _unpool(x, indices, 1, kernel_size, stride, padding, data_format, output_size)


@api
def max_unpool2d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    data_format: str = "NCHW",
    output_size: Any = None,
    name: str | None = None,
) -> Tensor:
    """Zeros of the size before pooling, with `x` written at the `indices` that `max_pool2d` returned."""
    return _unpool(x, indices, 2, kernel_size, stride, padding, data_format, output_size)


@api
def max_unpool3d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    data_format: str = "NCDHW",
    output_size: Any = None,
    name: str | None = None,
) -> Tensor:
    """`max_unpool2d` for volumes."""
    return _unpool(x, indices, 3, kernel_size, stride, padding, data_format, output_size)


def _fractional_windows(size: int, count: int, kernel: int, u: Array) -> Array:
    """`[count, taps]` positions along one axis. A short window repeats its last position."""
    if kernel:
        ratio = np.float32((size - kernel) / max(count - 1, 1))
    else:  # Windows that touch; the offset is limited so that their lengths differ by one at most.
        ratio, base = np.float32(size / count), size // count
        u = u * min(np.float32(base + 2) / ratio - 1, np.float32(size + 1 - base) / ratio - (count - 1))
    steps = np.arange(count + 1, dtype=np.float32)
    edges = ((steps + u) * ratio).astype(dtypes.INT32) - (u * ratio).astype(dtypes.INT32)
    stops = jnp.minimum(edges[:-1] + kernel if kernel else edges[1:], size)
    return jnp.minimum(edges[:-1, None] + np.arange(kernel or size // count + 2), stops[:, None] - 1)


@op
def _fractional_pool(x: Array, u: Scalar, rank: int, output_size: Any, kernel_size: Any) -> tuple[Array, Array]:
    name = f"fractional_max_pool{rank}d"
    space = spatial_shape(name, x, rank)
    checks.floating_only(name, x)
    counts = output_sizes(name, output_size, space)
    kernel = (0,) * rank if kernel_size is None else per_axis(name, "kernel_size", kernel_size, rank)
    if any(count + max(taps, 1) - 1 > size for size, count, taps in zip(space, counts, kernel)):
        raise ValueError(
            f"(InvalidArgument) {name}: output_size {list(counts)} with kernel_size {kernel_size} "
            f"does not fit the input, {list(space)}."
        )
    flat = jnp.zeros((), dtypes.INT32)
    for axis, (size, count, taps) in enumerate(zip(space, counts, kernel)):
        positions = _fractional_windows(size, count, taps, jnp.asarray(u, dtypes.FLOAT32))
        others = [each for each in range(2 * rank) if each not in (axis, rank + axis)]
        flat = flat * size + jnp.expand_dims(positions.astype(dtypes.INT32), others)
    flat = flat.reshape(math.prod(counts), -1)
    planes = lax.collapse(x, 2)
    mask = flat[np.arange(len(flat)), planes[:, :, flat].argmax(-1)]
    shape = (*x.shape[:2], *counts)
    return jnp.take_along_axis(planes, mask, 2).reshape(shape), mask.reshape(shape)


def _fractional(
    x: Tensor, rank: int, output_size: Any, kernel_size: Any, u: float | None, return_mask: bool
) -> Any:
    if u is None:
        u = float(random.uniform(random.next_key(), (1,), dtypes.FLOAT32)[0])
    elif not 0 < u < 1:
        raise ValueError(f"fractional_max_pool{rank}d: random_u must lie in (0, 1), got {u}.")
    pooled, mask = _fractional_pool(x, u, rank, output_size, kernel_size)
    return (pooled, mask) if return_mask else pooled


@api
def fractional_max_pool2d(
    x: Tensor,
    output_size: Any,
    kernel_size: Any = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Any:
    """Max pooling at a fractional stride (Graham, 2014), offset by `random_u`, which is drawn if None.

    Without a `kernel_size` the windows are disjoint.
    """
    return _fractional(x, 2, output_size, kernel_size, random_u, return_mask)


@api
def fractional_max_pool3d(
    x: Tensor,
    output_size: Any,
    kernel_size: Any = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Any:
    """`fractional_max_pool2d` for volumes."""
    return _fractional(x, 3, output_size, kernel_size, random_u, return_mask)
