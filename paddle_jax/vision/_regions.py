"""Pooling over regions of interest. The boxes are read on the host, since they decide how much is sampled."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core.access import array_of
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor, from_host, static
from .._core.dispatch.op import Array, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ..nn import Layer
from ..nn.functional._pool_arguments import per_axis, spatial_shape

# Bounds the memory that the samples take at any one time.
_BOXES_AT_ONCE = 32
# Positions along one axis and their weights, each `[boxes, bins, taps]`.
Taps = tuple[np.ndarray, np.ndarray]


@op
def _pool_bins(
    x: Array, images: Array, rows: Array, row_weights: Array, columns: Array, column_weights: Array, kind: str
) -> Array:
    """`[boxes, channels, bins, bins]`: each bin's weighted sum, or its "max" among the taps that have weight."""
    checks.floating_only("region pooling", x)
    tall, wide = rows.shape[1], columns.shape[1]
    sensitive = kind == "sensitive"  # each bin has its own channels
    pixels = x.reshape(x.shape[0], -1, *((tall, wide) if sensitive else (1, 1)), *x.shape[2:])
    pixels = jnp.moveaxis(pixels, 1, -1)
    i, j = (np.arange(size) * sensitive for size in (tall, wide))

    def pool(box: tuple[Array, ...]) -> Array:
        image, ys, y_weights, xs, x_weights = box
        taken = pixels[image, i[:, None, None, None], j[:, None, None], ys[:, None, :, None], xs[:, None]]
        taken = lax.collapse(taken, 2, 4)
        weights = lax.collapse(y_weights[:, None, :, None] * x_weights[:, None], 2)[..., None].astype(x.dtype)
        if kind != "max":
            return (taken * weights).sum(2)
        best = jnp.where(weights > 0, taken, -jnp.inf).argmax(2, keepdims=True)
        return jnp.where(weights.sum(2) > 0, jnp.take_along_axis(taken, best, 2)[:, :, 0], 0)

    if not images.shape[0]:
        return jnp.zeros((0, pixels.shape[-1], tall, wide), x.dtype)
    with jax.disable_jit(False):  # or it would be unrolled; see `templates.py`
        pooled = lax.map(pool, (images, rows, row_weights, columns, column_weights), batch_size=_BOXES_AT_ONCE)
    return jnp.moveaxis(pooled, -1, 1)


def _read_boxes(
    name: str, x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any
) -> tuple[Tensor, list[Any]]:
    """Each box's image, and for rows and then columns: the boxes' two ends, the bins and the size of `x`."""
    space = spatial_shape(name, x, 2)
    if as_tensor(boxes).shape[1:] != [4] or not np.isfinite(corners := array_of(as_tensor(boxes))).all():
        raise ValueError(f"(InvalidArgument) {name}: boxes must be finite, with shape [n, 4]; got {boxes.shape}.")
    counts = array_of(as_tensor(boxes_num)).ravel()
    if len(counts) != x.shape[0] or counts.sum() != len(corners):
        raise ValueError(
            f"(InvalidArgument) {name}: boxes_num must share {len(corners)} boxes among {x.shape[0]} images, "
            f"got {counts.tolist()}."
        )
    left, top, right, bottom = corners.T[..., None, None]
    bins = per_axis(name, "output_size", static(output_size), 2)
    return from_host(np.arange(len(counts)).repeat(counts)), list(zip((top, left), (bottom, right), bins, space))


def _tap_range(needed: np.ndarray) -> np.ndarray:
    """Rounded up to a power of two, so that few shapes are ever compiled."""
    return np.arange(1 << (int(needed.max(initial=1)) - 1).bit_length())


def _pooled(x: Tensor, images: Tensor, taps: list[Taps], kind: str) -> Tensor:
    return _pool_bins(x, images, *(from_host(each) for pair in taps for each in pair), kind)


def _rounded(values: np.ndarray) -> np.ndarray:
    return np.copysign(np.floor(np.abs(values) + 0.5), values)


def _whole_pixels(first: np.ndarray, last: np.ndarray, size: int) -> Taps:
    """The pixels that bins from `first` to `last` touch, equally weighted."""
    start, stop = np.floor(first).clip(0, size), np.ceil(last).clip(0, size)
    positions = start + _tap_range(stop - start)
    return positions.clip(0, size - 1).astype(np.int32), (positions < stop) / np.maximum(stop - start, 1)


@api
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Tensor:
    """The mean of bilinear samples in each bin of each `[x1, y1, x2, y2]` box; `boxes_num` counts them by image.

    A bin takes `sampling_ratio` samples along each axis, or about one per pixel if that is not positive.
    """
    images, axes = _read_boxes("roi_align", x, boxes, boxes_num, output_size)
    taps = []
    for low, high, bins, size in axes:
        start, stop = (end * spatial_scale - (0.5 if aligned else 0) for end in (low, high))
        step = (stop - start if aligned else np.maximum(stop - start, 1)) / bins
        count = np.full_like(step, sampling_ratio) if sampling_ratio > 0 else np.ceil(step)
        samples, divisor = _tap_range(count), np.maximum(count, 1)
        points = start + step * (np.arange(bins)[:, None] + (samples + 0.5) / divisor)
        weights = ((samples < count) & (points >= -1) & (points <= size)) / divisor
        floor, fraction = np.divmod(points.clip(0, size - 1), 1)
        positions = np.concatenate([floor, np.minimum(floor + 1, size - 1)], -1).astype(np.int32)
        taps.append((positions, np.concatenate([weights * (1 - fraction), weights * fraction], -1)))
    return _pooled(x, images, taps, "sum")


@api
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """The largest value in each bin of each box, once that is rounded to pixels. An empty bin gives 0."""
    images, axes = _read_boxes("roi_pool", x, boxes, boxes_num, output_size)
    taps = []
    for low, high, bins, size in axes:
        start, stop = (_rounded(end * spatial_scale).astype(np.float32) for end in (low, high))
        edges = np.arange(bins + 1, dtype=np.float32)[:, None] * (np.maximum(stop - start + 1, 1) / bins)
        taps.append(_whole_pixels(start + np.floor(edges[:, :-1]), start + np.ceil(edges[:, 1:]), size))
    return _pooled(x, images, taps, "max")


@api
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """The mean of each bin over channels of its own: `x` has one per output channel and bin."""
    images, axes = _read_boxes("psroi_pool", x, boxes, boxes_num, output_size)
    if x.shape[1] % (axes[0][2] * axes[1][2]):
        raise ValueError(
            f"(InvalidArgument) psroi_pool: output_size {output_size} must divide {x.shape[1]} channels."
        )
    taps = []
    for low, high, bins, size in axes:
        start, stop = _rounded(low) * spatial_scale, (_rounded(high) + 1) * spatial_scale
        edges = np.arange(bins + 1, dtype=start.dtype)[:, None] * (np.maximum(stop - start, 0.1) / bins) + start
        taps.append(_whole_pixels(edges[:, :-1], edges[:, 1:], size))
    return _pooled(x, images, taps, "sensitive")


class _RegionPool(Layer):
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale

    def extra_repr(self) -> str:
        return f"output_size={self._output_size}, spatial_scale={self._spatial_scale}"


class RoIAlign(_RegionPool):
    """Applies `roi_align`."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor:
        return roi_align(x, boxes, boxes_num, self._output_size, self._spatial_scale, aligned=aligned)


class RoIPool(_RegionPool):
    """Applies `roi_pool`."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return roi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)


class PSRoIPool(_RegionPool):
    """Applies `psroi_pool`."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return psroi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)
