"""Moving pixels between space, channels and time."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import jax.numpy as jnp
from jax import lax

from ..._core.dispatch.op import Array, Ints, op
from ..._core.ir.value import Shape

__all__ = ["channel_shuffle", "fold", "pixel_shuffle", "pixel_unshuffle", "temporal_shift", "unfold"]


def _channels_first(name: str, x: Array, data_format: str, count: int) -> Array:
    if not isinstance(count, int):
        raise TypeError(f"{name} takes an int, got {count!r}.")
    if data_format not in ("NCHW", "NHWC") or x.ndim != 4 or count < 1:
        raise ValueError(
            f"(InvalidArgument) {name} takes NCHW or NHWC images and a positive int; got {data_format!r}, "
            f"shape {list(x.shape)} and {count}."
        )
    return x if data_format == "NCHW" else x.transpose(0, 3, 1, 2)


def _in_format(x: Array, data_format: str) -> Array:
    return x if data_format == "NCHW" else x.transpose(0, 2, 3, 1)


def _divided(name: str, what: str, size: int, divisor: int) -> int:
    if size % divisor:
        raise ValueError(f"(InvalidArgument) {name}: the {what}, {size}, must be divisible by {divisor}.")
    return size // divisor


@op(host=True, saves="nothing")
def pixel_shuffle(x: Array, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Array:
    """Spread each run of `upscale_factor ** 2` channels over a square of pixels."""
    x, r = _channels_first("pixel_shuffle", x, data_format, upscale_factor), upscale_factor
    n, c, h, w = x.shape
    c = _divided("pixel_shuffle", "number of channels", c, r * r)
    return _in_format(
        x.reshape(n, c, r, r, h, w).transpose(0, 1, 4, 2, 5, 3).reshape(n, c, h * r, w * r), data_format
    )


@op(host=True, saves="nothing")
def pixel_unshuffle(x: Array, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Array:
    """The inverse of `pixel_shuffle`."""
    x, r = _channels_first("pixel_unshuffle", x, data_format, downscale_factor), downscale_factor
    n, c, h, w = x.shape
    h, w = _divided("pixel_unshuffle", "height", h, r), _divided("pixel_unshuffle", "width", w, r)
    return _in_format(
        x.reshape(n, c, h, r, w, r).transpose(0, 1, 3, 5, 2, 4).reshape(n, c * r * r, h, w), data_format
    )


@op(host=True, saves="nothing")
def channel_shuffle(x: Array, groups: int, data_format: str = "NCHW", name: str | None = None) -> Array:
    """Interleave the channels of `groups` equal groups."""
    x = _channels_first("channel_shuffle", x, data_format, groups)
    n, c, h, w = x.shape
    grouped = x.reshape(n, groups, _divided("channel_shuffle", "number of channels", c, groups), h, w)
    return _in_format(grouped.swapaxes(1, 2).reshape(x.shape), data_format)


@op(saves="nothing")
def temporal_shift(
    x: Array, seg_num: int, shift_ratio: float = 0.25, name: str | None = None, data_format: str = "NCHW"
) -> Array:
    """In clips of `seg_num` frames, delay the first `shift_ratio` of the channels and advance as many more."""
    x = _channels_first("temporal_shift", x, data_format, seg_num)
    if not 0 < shift_ratio <= 0.5:
        raise ValueError(f"(InvalidArgument) temporal_shift: shift_ratio must be in (0, 0.5], got {shift_ratio}.")
    clips = x.reshape(_divided("temporal_shift", "batch size", x.shape[0], seg_num), seg_num, *x.shape[1:])
    first, second = int(x.shape[1] * shift_ratio), int(x.shape[1] * 2 * shift_ratio)
    padded = jnp.pad(clips, [(0, 0), (1, 1), (0, 0), (0, 0), (0, 0)])
    parts = [padded[:, :-2, :first], padded[:, 2:, first:second], clips[:, :, second:]]
    return _in_format(jnp.concatenate(parts, 2).reshape(x.shape), data_format)


class _Slide(NamedTuple):
    """How a window moves along one axis."""

    size: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int

    @property
    def stops(self) -> int:
        return (self.size + self.before + self.after - self.dilation * (self.kernel - 1) - 1) // self.stride + 1

    def margins(self) -> Iterator[tuple[int, int]]:
        """For each tap, the pixels before its first read and after its last; negative in the padding."""
        for tap in range(self.kernel):
            start = tap * self.dilation - self.before
            yield start, self.size - start - (self.stops - 1) * self.stride - 1


def _slides(
    name: str, sizes: Shape, kernel: Shape, stride: Shape, padding: Shape, dilation: Shape
) -> list[_Slide]:
    pairs = [each * 2 if len(each) == 1 else each for each in (sizes, kernel, stride, dilation)]
    if any(len(pair) != 2 or min(pair) < 1 for pair in pairs) or len(padding) not in (1, 2, 4):
        raise ValueError(
            f"(InvalidArgument) {name} takes one or two positive sizes, and one, two or four paddings."
        )
    padding = padding * (4 // len(padding))
    slides = list(map(_Slide, *pairs, padding[:2], padding[2:]))
    if min(slide.stops for slide in slides) < 1:
        raise ValueError(f"(InvalidArgument) {name}: the window is larger than the padded image {list(sizes)}.")
    return slides


@op(saves="nothing")
def unfold(
    x: Array,
    kernel_sizes: Ints,
    strides: Ints = 1,
    paddings: Ints = 0,
    dilations: Ints = 1,
    name: str | None = None,
) -> Array:
    """Each window of NCHW images as a column: `[N, C * window, windows]`. Paddings go top, left, bottom, right."""
    if x.ndim != 4:
        raise AssertionError(f"unfold takes NCHW images, got shape {list(x.shape)}.")
    down, across = _slides("unfold", x.shape[2:], kernel_sizes, strides, paddings, dilations)
    zero, untouched = jnp.zeros((), x.dtype), [(0, 0, 0)] * 2
    taps = [
        lax.pad(x, zero, [*untouched, (-top, -bottom, 0), (-left, -right, 0)])
        for (top, bottom), (left, right) in itertools.product(down.margins(), across.margins())
    ]
    strided = [lax.slice(tap, (0,) * 4, tap.shape, (1, 1, down.stride, across.stride)) for tap in taps]
    return jnp.stack(strided, 2).reshape(x.shape[0], x.shape[1] * len(taps), down.stops * across.stops)


@op(saves="nothing")
def fold(
    x: Array,
    output_sizes: Ints,
    kernel_sizes: Ints,
    strides: Ints = 1,
    paddings: Ints = 0,
    dilations: Ints = 1,
    name: str | None = None,
) -> Array:
    """Add the columns that `unfold` made back into images; overlaps sum."""
    if x.ndim != 3:
        raise AssertionError(f"fold takes [N, C * window, windows], got shape {list(x.shape)}.")
    down, across = _slides("fold", output_sizes, kernel_sizes, strides, paddings, dilations)
    window, counts = down.kernel * across.kernel, (down.stops, across.stops)
    if x.shape[2] != math.prod(counts):
        raise ValueError(f"(InvalidArgument) fold: the image has {math.prod(counts)} windows, got {x.shape[2]}.")
    taps = x.reshape(x.shape[0], _divided("fold", "column length", x.shape[1], window), window, *counts)
    zero, untouched = jnp.zeros((), x.dtype), [(0, 0, 0)] * 2
    placed = [
        lax.pad(taps[:, :, i], zero, [*untouched, (*rows, down.stride - 1), (*columns, across.stride - 1)])
        for i, (rows, columns) in enumerate(itertools.product(down.margins(), across.margins()))
    ]
    return functools.reduce(lax.add, placed)
