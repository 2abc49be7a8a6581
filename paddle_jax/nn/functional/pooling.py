"""Max, average, power and adaptive pooling in one to three dimensions."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np

import pallas_kernels

from ..._core import dtypes
from ..._core.dispatch import checks
from ..._core.dispatch.op import Array, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ._pool_arguments import Window, is_channels_last, output_sizes, per_axis, sliding_window, spatial_shape

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool2d",
    "adaptive_max_pool3d",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "lp_pool1d",
    "lp_pool2d",
    "max_pool1d",
    "max_pool2d",
    "max_pool3d",
]


def _space(name: str, x: Array, rank: int, data_format: str | None) -> tuple[tuple[int, ...], bool]:
    last = is_channels_last(name, data_format, rank)
    space = spatial_shape(name, x, rank, last)
    checks.floating_only(name, x)
    return space, last


def _over_space(values: list[np.ndarray], last: bool) -> np.ndarray:
    """The outer product of one vector per spatial axis, shaped to multiply a pooled array."""
    product = np.asarray(math.prod(np.ix_(*values)))
    return product[..., None] if last else product


def _extents(size: int, count: int, axis: int, window: Window, high: int) -> np.ndarray:
    """How much of each window along `axis` lies before `high` elements past the end of the input."""
    starts = np.arange(count) * window.stride[axis] - window.padding[axis][0]
    return np.minimum(window.kernel[axis], size + high - starts)


def _window_sums(x: Array, window: Window, ceil_mode: bool, last: bool) -> Array:
    """The sum of each window: the mean over the padded input, times the extent that it was taken over."""
    mean = pallas_kernels.avg_pool(x, *window, ceil_mode=ceil_mode, channels_last=last, exclusive=False)
    space, counts = (each.shape[1:-1] if last else each.shape[2:] for each in (x, mean))
    extents = [_extents(n, m, i, window, window.padding[i][1]) for i, (n, m) in enumerate(zip(space, counts))]
    return mean * _over_space(extents, last).astype(mean.dtype)


@op
def _max_pool(
    x: Array, rank: int, kernel_size: Any, stride: Any, padding: Any, mask: bool, ceil_mode: bool, layout: Any
) -> Any:
    name = f"max_pool{rank}d"
    space, last = _space(name, x, rank, layout)
    window = sliding_window(name, space, kernel_size, stride, padding, ceil_mode, last)
    if mask and last:
        raise ValueError(f"{name}: return_mask needs a channels-first data_format, got {layout!r}.")
    if mask and not isinstance(padding, str) and any(before != after for before, after in window.padding):
        raise ValueError(f"(InvalidArgument) {name}: return_mask needs equal padding at both ends, got {padding}.")
    return pallas_kernels.max_pool(x, *window, ceil_mode=ceil_mode, channels_last=last, return_indices=mask)


@op
def _avg_pool(
    x: Array,
    rank: int,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    exclusive: bool,
    divisor_override: float | None,
    layout: Any,
) -> Array:
    name = f"avg_pool{rank}d"
    space, last = _space(name, x, rank, layout)
    window = sliding_window(name, space, kernel_size, stride, padding, ceil_mode, last)
    if exclusive or all(before == after for before, after in window.padding):
        mean = pallas_kernels.avg_pool(x, *window, ceil_mode=ceil_mode, channels_last=last, exclusive=exclusive)
    else:  # Paddle counts as much padding after the input as there is before it.
        sums = _window_sums(x, window, ceil_mode, last)
        sizes = enumerate(zip(space, sums.shape[1:-1] if last else sums.shape[2:]))
        extents = [_extents(n, m, i, window, window.padding[i][0]) for i, (n, m) in sizes]
        mean = sums / _over_space(extents, last).astype(sums.dtype)
    if divisor_override is None:
        return mean
    if divisor_override == 0:
        raise ValueError(f"{name}: divisor_override must not be 0.")
    return mean * (math.prod(per_axis(name, "kernel_size", kernel_size, rank)) / divisor_override)


@op
def _lp_pool(
    x: Array, rank: int, power: float, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool, layout: Any
) -> Array:
    name = f"lp_pool{rank}d"
    space, last = _space(name, x, rank, layout)
    window = sliding_window(name, space, kernel_size, stride, padding, ceil_mode, last)
    if power == 0:
        raise ValueError(f"{name}: norm_type must not be 0.")
    if math.isinf(power):
        sign = math.copysign(1, power)
        return sign * pallas_kernels.max_pool(sign * x, *window, ceil_mode=ceil_mode, channels_last=last)
    wide = x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))
    sums = _window_sums(wide ** (int(power) if power == int(power) else power), window, ceil_mode, last)
    if power <= 1:
        return (sums ** (1 / power)).astype(x.dtype)
    # A window of zeros, common after a ReLU, gets the gradient 0 rather than NaN.
    return jnp.where(sums == 0, 0, jnp.where(sums == 0, 1, sums) ** (1 / power)).astype(x.dtype)


@op
def _adaptive_avg_pool(x: Array, rank: int, output_size: Any, layout: Any) -> Array:
    name = f"adaptive_avg_pool{rank}d"
    space, last = _space(name, x, rank, layout)
    return pallas_kernels.adaptive_avg_pool(x, output_sizes(name, output_size, space), channels_last=last)


@op
def _adaptive_max_pool(x: Array, rank: int, output_size: Any, mask: bool) -> Any:
    name = f"adaptive_max_pool{rank}d"
    space, _ = _space(name, x, rank, None)
    return pallas_kernels.adaptive_max_pool(x, output_sizes(name, output_size, space), return_indices=mask)


@api
def max_pool1d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Any:
    """`max_pool2d` for `[batch, channels, length]`."""
    return _max_pool(x, 1, kernel_size, stride, padding, return_mask, ceil_mode, None)


@api
def max_pool2d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Any:
    """The largest element of each window, and with `return_mask` its int32 index in the flattened plane.

    `padding` is an int, one or two per axis, a pair for every axis of `x`, "SAME" or "VALID". `ceil_mode` keeps
    a last window even if it misses the input; that gives the lowest finite value and the index -1.

    Args:
        x: `[N, C, H, W]`.
        kernel_size: An int or `[height, width]`.
        stride: The step between windows; by default `kernel_size`.
        data_format: "NCHW", or "NHWC" for channels last.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.max_pool2d(paddle.to_tensor([[[[1.0, 2.0], [3.0, 4.0]]]]), 2).tolist()
        [[[[4.0]]]]
    """
    return _max_pool(x, 2, kernel_size, stride, padding, return_mask, ceil_mode, data_format)


@api
def max_pool3d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Any:
    """`max_pool2d` for volumes."""
    return _max_pool(x, 3, kernel_size, stride, padding, return_mask, ceil_mode, data_format)


@api
def avg_pool1d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    exclusive: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Tensor:
    """`avg_pool2d` for `[batch, channels, length]`. Here `exclusive` comes before `ceil_mode`."""
    return _avg_pool(x, 1, kernel_size, stride, padding, ceil_mode, exclusive, None, None)


@api
def avg_pool2d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window, not counting padding if `exclusive`.

    `divisor_override` scales that mean by `prod(kernel_size) / divisor_override`, so at a border the result is
    not the sum over the divisor.

    Args:
        x: `[N, C, H, W]`.
        kernel_size: An int or `[height, width]`.
        stride: The step between windows; by default `kernel_size`.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        ceil_mode: Round the number of windows up.
        data_format: "NCHW", or "NHWC" for channels last.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.avg_pool2d(paddle.to_tensor([[[[1.0, 2.0], [3.0, 4.0]]]]), 2).tolist()
        [[[[2.5]]]]
    """
    return _avg_pool(x, 2, kernel_size, stride, padding, ceil_mode, exclusive, divisor_override, data_format)


@api
def avg_pool3d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """`avg_pool2d` for volumes."""
    return _avg_pool(x, 3, kernel_size, stride, padding, ceil_mode, exclusive, divisor_override, data_format)


@api
def lp_pool1d(
    x: Tensor,
    norm_type: float,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """`lp_pool2d` for sequences."""
    if isinstance(padding, bool):
        padding, ceil_mode = 0, padding
    return _lp_pool(x, 1, norm_type, kernel_size, stride, padding, ceil_mode, data_format)


@api
def lp_pool2d(
    x: Tensor,
    norm_type: float,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** p) ** (1 / p)` over each window, with no absolute value.

    A bool in the place of `padding` is `ceil_mode`, as in PyTorch's order of arguments.
    """
    if isinstance(padding, bool):
        padding, ceil_mode = 0, padding
    return _lp_pool(x, 2, norm_type, kernel_size, stride, padding, ceil_mode, data_format)


@api
def adaptive_avg_pool1d(x: Tensor, output_size: Any, name: str | None = None) -> Tensor:
    """`adaptive_avg_pool2d` for `[batch, channels, length]`."""
    return _adaptive_avg_pool(x, 1, output_size, None)


@api
def adaptive_avg_pool2d(x: Tensor, output_size: Any, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """The mean over the windows `[floor(i * n / m), ceil((i + 1) * n / m))`. An output size of None keeps `n`.

    Args:
        x: `[N, C, H, W]`; `n` is `H` or `W`.
        output_size: `m`, as an int or `[height, width]`.
        data_format: "NCHW", or "NHWC" for channels last.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.adaptive_avg_pool2d(paddle.ones([2, 3, 5, 7]), [1, None]).shape
        paddle.Size([2, 3, 1, 7])
    """
    return _adaptive_avg_pool(x, 2, output_size, data_format)


@api
def adaptive_avg_pool3d(
    x: Tensor, output_size: Any, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """`adaptive_avg_pool2d` for volumes."""
    return _adaptive_avg_pool(x, 3, output_size, data_format)


@api
def adaptive_max_pool1d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None) -> Any:
    """`adaptive_max_pool2d` for `[batch, channels, length]`."""
    return _adaptive_max_pool(x, 1, output_size, return_mask)


@api
def adaptive_max_pool2d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None) -> Any:
    """`max_pool2d` over the windows of `adaptive_avg_pool2d`."""
    return _adaptive_max_pool(x, 2, output_size, return_mask)


@api
def adaptive_max_pool3d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None) -> Any:
    """`adaptive_max_pool2d` for volumes."""
    return _adaptive_max_pool(x, 3, output_size, return_mask)
