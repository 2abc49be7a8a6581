"""Convolution and its transpose over one to three spatial axes."""

from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array, lax


def _numbers(rank: int, channels_last: bool) -> tuple[str, str, str]:
    spatial = "DHW"[-rank:]
    data = f"N{spatial}C" if channels_last else f"NC{spatial}"
    return data, f"OI{spatial}", data


def conv(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
) -> Array:
    """Cross-correlate `x` with `weight`, which is `[out, in / groups, *kernel]`."""
    numbers = _numbers(x.ndim - 2, channels_last)
    return lax.conv_general_dilated(x, weight, strides, padding, None, dilation, numbers, groups)


def conv_transpose(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
    output_padding: Sequence[int] | None = None,
) -> Array:
    """The gradient of `conv` with respect to its input. `weight` is `[in, out / groups, *kernel]`."""
    rank, kernel = x.ndim - 2, weight.shape[2:]
    extra = output_padding or (0,) * rank
    reach = [d * (k - 1) for d, k in zip(dilation, kernel)]
    edges = [(r - low, r - high + e) for r, (low, high), e in zip(reach, padding, extra)]
    swapped = weight.reshape(groups, -1, *weight.shape[1:]).swapaxes(1, 2)
    flipped = jnp.flip(swapped.reshape(-1, *swapped.shape[2:]), range(2, x.ndim))
    numbers = _numbers(rank, channels_last)
    return lax.conv_general_dilated(x, flipped, (1,) * rank, edges, strides, dilation, numbers, groups)
