"""conv2d for weights that never change and need no gradient, on XLA and on NumPy.

Whatever is computed here from the weight alone is computed once, when the model is compiled.
"""

import math
import operator
from functools import reduce
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes, place
from .._core.dispatch.op import Array, op
from .._lowerings import taps
from ..nn.functional.convolution import _conv, _Geometry

_MOST_FUSED_TAPS = 128
_MOST_PATCH_BYTES = 32 << 20
# Winograd's scratch memory is several times the image, and pays only while it stays in the cache.
_MOST_WINOGRAD_VALUES = 1 << 20


class _Transforms(NamedTuple):
    """Winograd's matrices for a 3x3 kernel and one size of tile."""

    of_image: np.ndarray
    of_kernel: np.ndarray
    of_result: np.ndarray


def _transforms(*points: float) -> _Transforms:
    """By interpolation at `points` and at infinity."""

    def powers(count: int) -> np.ndarray:
        return np.vstack([np.vander(points, count, increasing=True), np.eye(count)[-1]])

    size = len(points) + 1
    matrices = np.linalg.inv(powers(size)).T.round(12), powers(3), powers(size - 2).T
    return _Transforms(*(each.astype(np.float32) for each in matrices))


# Tiles of two pixels a side are as accurate as the plain sum. Those of four lose a digit, least at these points.
_TILES = {2: _transforms(0, 1, -1), 4: _transforms(0, 1, -1, 0.5, -2)}


def laid_out(weight: np.ndarray) -> np.ndarray:
    """An `[out, in, height, width]` weight, stored in the order in which both forms read it."""
    return np.ascontiguousarray(weight.transpose(2, 3, 1, 0)).transpose(3, 2, 0, 1)


def _window(x: Array, weight: Array, bias: Array | None, groups: int, *options: Any) -> taps.Window | None:
    """How the kernel slides, if this is a well-formed dense or depthwise convolution in float32 on the CPU."""
    geometry = _Geometry("conv2d", 2, x, weight, *options)
    axes = zip(geometry.sizes, weight.shape[2:], geometry.strides, geometry.dilation, *zip(*geometry.edges))
    window = tuple(taps.Span(*axis) for axis in axes)
    is_depthwise = groups == len(weight) == geometry.channels and taps.tap_count(window) <= _MOST_FUSED_TAPS
    is_ordinary = (
        (groups == 1 or is_depthwise)
        and geometry.channels == weight.shape[1] * groups
        and (bias is None or bias.shape == (len(weight),))
        and min(x.size, weight.size, *taps.steps(window)) > 0
    )
    return window if is_ordinary and x.dtype == dtypes.FLOAT32 and place.traits().tuned_forms else None


def _on_host(
    x: Array, weight: Array, bias: Array | None, stride: Any, padding: Any, dilation: Any, groups: int, layout: str
) -> Array:
    window = _window(x, weight, bias, groups, stride, padding, dilation, layout)
    if window is None:
        return NotImplemented
    image, kernel = x if layout == "NHWC" else x.transpose(0, 2, 3, 1), weight.transpose(2, 3, 1, 0)
    rows, columns = window
    if rows.low or rows.high or columns.low or columns.high:
        sizes = [span.low + span.size + span.high for span in window]
        padded = np.zeros((len(image), *sizes, image.shape[-1]), image.dtype)
        padded[:, rows.low : rows.low + rows.size, columns.low : columns.low + columns.size] = image
        image = padded
    n, h, w, c = image.strides
    patches = np.lib.stride_tricks.as_strided(
        image,
        (len(image), rows.steps, columns.steps, rows.kernel, columns.kernel, image.shape[-1]),
        (n, h * rows.stride, w * columns.stride, h * rows.dilation, w * columns.dilation, c),
        writeable=False,
    )
    if groups > 1 and columns.stride == 1 and image.flags.c_contiguous:  # a whole row is then one inner loop
        lines = np.moveaxis(patches, 2, 4).reshape(len(image), rows.steps, *kernel.shape[:2], -1)
        y = np.einsum("nhijr,ijr->nhr", lines, np.tile(kernel[:, :, 0], columns.steps))
        y = y.reshape(*patches.shape[:3], -1)
    elif groups > 1:
        y = np.einsum("nhwijc,ijc->nhwc", patches, kernel[:, :, 0])
    else:
        y, matrix = np.empty((*patches.shape[:3], len(weight)), x.dtype), kernel.reshape(-1, len(weight))
        count = max(1, _MOST_PATCH_BYTES // patches[0].nbytes)
        for some in (slice(start, start + count) for start in range(0, len(y), count)):
            np.matmul(patches[some].reshape(-1, len(matrix)), matrix, out=y[some].reshape(-1, len(weight)))
    if bias is not None:
        y += bias
    return y if layout == "NHWC" else y.transpose(0, 3, 1, 2)


def _depthwise(image: Array, kernel: Array, window: taps.Window) -> Array:
    factors = kernel.reshape(-1, 1, 1, kernel.shape[-1])
    per_tap = [lax.slice_in_dim(factors, tap, tap + 1) for tap in range(len(factors))]
    return reduce(operator.add, map(lax.mul, taps.gather_taps(image, window), per_tap))


def _native(image: Array, kernel: Array, window: taps.Window) -> Array:
    _, _, strides, dilation, low, high = zip(*window)
    numbers = ("NHWC", "HWIO", "NHWC")
    return lax.conv_general_dilated(image, kernel, strides, list(zip(low, high)), None, dilation, numbers)


def _patches(image: Array, kernel: Array, window: taps.Window) -> Array:
    patches = taps.unfold(image, window)
    rows, matrix = patches.reshape(-1, patches.shape[-1]), kernel.reshape(-1, kernel.shape[-1])
    # XLA repacks the right operand of a product on every run, so that should be the smaller one.
    is_weight_bound = 16 <= len(rows) <= matrix.shape[1] // 4 and len(matrix) >= 1024
    return ((matrix.T @ rows.T).T if is_weight_bound else rows @ matrix).reshape(*patches.shape[:-1], -1)


def _widened(image: Array, kernel: Array, window: taps.Window, count: int) -> Array:
    """`count` neighbouring pixels as the channels of one: XLA's fast convolution needs more than 16 outputs."""
    rows, columns = window
    shifts = [(i * columns.stride, (count - 1 - i) * columns.stride) for i in range(count)]
    wide = jnp.concatenate([jnp.pad(kernel, [(0, 0), shift, (0, 0), (0, 0)]) for shift in shifts], -1)
    y = _native(image, wide, (rows, columns._replace(kernel=wide.shape[1], stride=count * columns.stride)))
    return y.reshape(len(y), rows.steps, columns.steps, -1)


def _mixed(table: np.ndarray, parts: list[Array], axis: int) -> Array:
    """The combinations of `parts` that the rows of `table` give, along a new `axis`."""
    factors = table.T.reshape(len(parts), *(-1 if each == axis else 1 for each in range(parts[0].ndim + 1)))
    return reduce(operator.add, (jnp.expand_dims(part, axis) * factor for part, factor in zip(parts, factors)))


def _winograd(image: Array, kernel: Array, window: taps.Window, tile: int) -> Array:
    """`(tile + 2) ** 2` products for each square of `tile ** 2` pixels, in place of nine for each pixel."""
    (of_image, of_kernel, of_result), size = _TILES[tile], tile + 2
    down, across = (-(-span.steps // tile) for span in window)
    tiles = taps.pad_image(image, [(span.low, span.high + -span.steps % tile) for span in window])
    for count, axis, new_axis in ((down, 1, 0), (across, 3, 1)):
        shifted = [lax.slice_in_dim(tiles, i, i + tile * (count - 1) + 1, tile, axis) for i in range(size)]
        tiles = _mixed(of_image, shifted, new_axis)
    weights = np.kron(of_kernel, of_kernel) @ kernel.reshape(9, -1)
    y = tiles.reshape(size**2, -1, image.shape[-1]) @ weights.reshape(size**2, *kernel.shape[2:])
    if tile == 2:
        y = y.reshape(size, size, len(image), down, across, -1)
        y = _mixed(of_result, [y[:, i] for i in range(size)], 4).reshape(size, len(image), down, tile * across, -1)
        y = _mixed(of_result, list(y), 2)
    else:
        y = np.kron(of_result, of_result) @ y.reshape(size**2, -1)
        y = y.reshape(tile, tile, len(image), down, across, -1).transpose(2, 3, 0, 4, 1, 5)
    return y.reshape(len(image), tile * down, tile * across, -1)[:, : window[0].steps, : window[1].steps]


def _dense(image: Array, kernel: Array, window: taps.Window) -> Array:
    inputs, outputs = kernel.shape[2:]
    pixels = len(image) * math.prod(taps.steps(window))
    if taps.tap_count(window) == 1:
        return _patches(image, kernel, window)
    is_plain_3x3 = all((span.kernel, span.stride, span.dilation) == (3, 1, 1) for span in window)
    fits = pixels * max(inputs, outputs) <= 2 * _MOST_WINOGRAD_VALUES
    if is_plain_3x3 and fits and min(inputs, outputs) >= 48 and min(taps.steps(window)) >= 24:
        return _winograd(image, kernel, window, 4)
    if (
        is_plain_3x3
        and min(inputs, outputs) >= 128
        and 128 <= pixels <= _MOST_WINOGRAD_VALUES // max(inputs, outputs)
    ):
        return _winograd(image, kernel, window, 2)
    if pixels < 128 or any(min(span.size, span.steps) <= span.kernel for span in window):
        return _patches(image, kernel, window)
    count = 2 if outputs > 8 else 4
    if max(inputs, outputs) <= 16 and window[1].dilation == 1 and window[1].steps % count == 0:
        return _widened(image, kernel, window, count)
    return _native(image, kernel, window)


@op(host=_on_host, differentiable=False)
def _frozen_conv2d(
    x: Array, weight: Array, bias: Array | None, stride: Any, padding: Any, dilation: Any, groups: int, layout: str
) -> Array:
    window = _window(x, weight, bias, groups, stride, padding, dilation, layout)
    if window is None:
        return _conv.__wrapped__(x, weight, bias, 2, stride, padding, dilation, groups, layout)
    live = [span.live_taps() for span in window]
    kernel = weight[(..., *(slice(kept.start, kept.stop) for kept in live))].transpose(2, 3, 1, 0)
    window = tuple(span.keeping(kept) for span, kept in zip(window, live))
    image = x if layout == "NHWC" else jnp.moveaxis(x, 1, -1)
    y = (_dense if groups == 1 else _depthwise)(image, kernel, window)
    y = y if bias is None else y + bias
    return y if layout == "NHWC" else jnp.moveaxis(y, -1, 1)


frozen_conv2d = _frozen_conv2d
