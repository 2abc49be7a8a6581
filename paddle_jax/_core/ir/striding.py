"""The strides, in elements, that a view would have in Paddle's memory. They decide what is shared or copied."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .value import Shape


class Placement(NamedTuple):
    """Where the elements of a view lie in its storage."""

    start: int
    shape: Shape
    strides: list[int]

    def within(self, whole: np.ndarray) -> np.ndarray:
        """The view of a row-major array."""
        if 0 in self.shape:
            return np.empty(self.shape, whole.dtype)
        size, memory = whole.itemsize, whole.reshape(-1).view(np.uint8)
        return np.ndarray(self.shape, whole.dtype, memory, self.start * size, [size * n for n in self.strides])

    def positions(self) -> np.ndarray:
        steps = (stride * each for stride, each in zip(self.strides, np.indices(self.shape, sparse=True)))
        return np.asarray(sum(steps, self.start))


def row_major(shape: Sequence[int]) -> list[int]:
    strides = [1] * len(shape)
    for axis in range(len(shape) - 1, 0, -1):
        strides[axis - 1] = strides[axis] * shape[axis]
    return strides


def indexed(strides: list[int], index: Any, shape: Shape) -> list[int]:
    """After a basic index that gives `shape`. Whatever is not a slice, None or Ellipsis takes one position."""
    items = index if type(index) is tuple else (index,)
    kept: list[Any] = []
    axis, unnamed = 0, len(strides) - sum(item is not None and item is not ... for item in items)
    for item in items:
        if item is None:
            kept.append(None)
        elif item is ...:
            kept += strides[axis : axis + unnamed]
            axis += unnamed
        else:
            kept += [strides[axis] * (item.step or 1)] if type(item) is slice else []
            axis += 1
    return with_new_axes(kept + strides[axis:], shape)


def first_indexed(strides: list[int], index: Any, shape: Shape) -> int:
    """How far from the first element of a tensor of `shape` lies the first that a basic index picks."""
    items = [item for item in (index if type(index) is tuple else (index,)) if item is not None]
    axis = distance = 0
    for item in items:
        if item is ...:
            axis += len(shape) - len(items)
        else:
            distance += strides[axis] * (
                item.indices(shape[axis])[0] if type(item) is slice else item % shape[axis]
            )
        axis += 1
    return distance


def same_start(strides: list[int]) -> int:
    return 0


def with_new_axes(strides: list[Any], shape: Shape) -> list[int]:
    """Fill in the strides that are None: a new axis steps over the whole of the next."""
    span = 1
    for axis in reversed(range(len(strides))):
        strides[axis] = span if strides[axis] is None else strides[axis]
        span = strides[axis] * shape[axis]
    return strides


def reshaped(strides: list[int], old: Shape, new: Shape) -> list[int] | None:
    """The strides that put the same elements in the shape `new`, or None if they are not evenly spaced."""
    if 0 in old:
        return row_major(new)
    axes = [(size, stride) for size, stride in zip(old, strides) if size != 1]
    # Going outwards, `left` elements remain, `step` apart, of the run of old axes that is being dealt out.
    found, left, step = [], 1, strides[-1] if strides else 1
    for size in reversed(new):
        if left == 1 and size != 1 and axes:
            left, step = axes.pop()
        while left % size != 0:
            if not axes or axes[-1][1] != left * step:
                return None
            left *= axes.pop()[0]
        found.append(step)
        left, step = left // size, step * size
    return found[::-1]
