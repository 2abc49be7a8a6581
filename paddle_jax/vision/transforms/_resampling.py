"""Resizing and warping of arrays with OpenCV's conventions, in NumPy. Integer results may differ from it by 1."""

import functools
import math
from typing import Any

import numpy as np

from ._images import check_choice, saturated

_MODES = ("nearest", "bilinear", "area", "bicubic", "lanczos")
# Positions along an axis and their weights, each with one leading row per tap.
Taps = tuple[np.ndarray, np.ndarray]


def _cubic(distance: np.ndarray, a: float = -0.75) -> np.ndarray:
    near = ((a + 2) * distance - (a + 3)) * distance**2 + 1
    return np.where(distance <= 1, near, a * (((distance - 5) * distance + 8) * distance - 4))


def _taps_around(positions: np.ndarray, mode: str) -> Taps:
    if mode == "nearest":
        return np.rint(positions).astype(np.intp)[None], np.ones((1, *positions.shape))
    radius = {"bicubic": 2, "lanczos": 4}.get(mode, 1)
    taps = np.add.outer(np.arange(1 - radius, radius + 1), np.floor(positions).astype(np.intp))
    distance = np.abs(taps - positions)
    if mode == "lanczos":
        weights = np.sinc(distance) * np.sinc(distance / radius)
        return taps, weights / weights.sum(0)
    return taps, _cubic(distance) if mode == "bicubic" else 1 - distance


@functools.lru_cache(maxsize=64)
def _resize_taps(size: int, count: int, mode: str, shrinking: bool) -> Taps:
    step, outputs = size / count, np.arange(count)
    if mode != "area":
        taps, weights = _taps_around((outputs + 0.5) * step - 0.5, mode)
    elif shrinking:
        taps = np.add.outer(np.arange(math.ceil(step) + 1), np.floor(outputs * step).astype(np.intp))
        weights = (np.minimum(taps + 1, (outputs + 1) * step) - np.maximum(taps, outputs * step)).clip(0) / step
    else:
        first = np.floor(outputs * step)
        taps, weights = _taps_around(first + (outputs + 1 - (first + 1) * count / size).clip(0) % 1, "bilinear")
    return taps.clip(0, size - 1), weights


def _weighted_sum(plane: np.ndarray, taps: np.ndarray, weights: np.ndarray, axis: int) -> np.ndarray:
    weights = np.expand_dims(weights, 2 - axis).astype(np.promote_types(plane.dtype, np.float32))
    total = plane.take(taps[0], axis) * weights[0]
    for positions, weight in zip(taps[1:], weights[1:]):
        total += plane.take(positions, axis) * weight
    return total


def resize_array(image: np.ndarray, height: int, width: int, mode: str) -> np.ndarray:
    check_choice("interpolation", mode, _MODES)
    if mode == "nearest":
        rows, columns = (
            (np.arange(m) * (1 / (m / n))).astype(np.intp) for n, m in zip(image.shape, (height, width))
        )
        return image.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    shrinking = height <= image.shape[0] and width <= image.shape[1]
    # Channels are folded into the columns: NumPy is slow over a last axis as short as theirs.
    plane, channels = image.reshape(len(image), -1), math.prod(image.shape[2:])
    plane = _weighted_sum(plane, *_resize_taps(len(image), height, mode, shrinking), axis=0)
    taps, weights = _resize_taps(image.shape[1], width, mode, shrinking)
    columns = np.add.outer(taps * channels, np.arange(channels)).reshape(len(taps), -1)
    plane = _weighted_sum(plane, columns, weights.repeat(channels, 1), axis=1)
    return saturated(plane, image.dtype).reshape(height, width, *image.shape[2:])


def sample_array(image: np.ndarray, x: np.ndarray, y: np.ndarray, mode: str, fill: Any) -> np.ndarray:
    """`image` read at the columns `x` and rows `y`, with `fill` all around it."""
    check_choice("interpolation", mode, _MODES)
    height, width = image.shape[:2]
    pixels = image.reshape(height, width, -1)
    framed = np.empty((height + 2, width + 2, pixels.shape[2]), np.promote_types(image.dtype, np.float32))
    framed[...] = np.resize(0 if fill is None else fill, pixels.shape[2])
    framed[1:-1, 1:-1] = pixels
    total = np.zeros((*x.shape, pixels.shape[2]), framed.dtype)
    across = list(zip(*_taps_around(x, mode)))
    for rows, row_weights in zip(*_taps_around(y, mode)):
        for columns, weights in across:
            taken = framed[rows.clip(-1, height) + 1, columns.clip(-1, width) + 1]
            total += taken * (row_weights * weights)[..., None]
    return saturated(total, image.dtype).reshape(x.shape + image.shape[2:])
