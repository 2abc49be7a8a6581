"""Sums that are accurate and fast along any axis. NumPy's are so only along a long, contiguous one."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

_SMALL = 1 << 11
# How many terms are added one after another.
_RUN = 64
# From this length on, NumPy's cost for each row no longer counts.
_LONG_ROW = 1 << 10


def memory_order(x: Any) -> tuple[int, ...]:
    """The axes from the outermost in memory to the innermost. Those of one element come first."""
    keys = [-abs(stride) if size > 1 else -math.inf for size, stride in zip(x.shape, x.strides)]
    return tuple(sorted(range(x.ndim), key=keys.__getitem__))


def inverse(order: Sequence[int]) -> list[int]:
    return sorted(range(len(order)), key=order.__getitem__)


@functools.cache
def _ones(dtype: np.dtype) -> Any:
    return np.ones(_LONG_ROW, dtype)


def _middle(x: Any) -> Any:
    """The sum along the second of three axes, as a tree of products with ones."""
    (outer, length, inner), ones = x.shape, _ones(x.dtype)
    if inner == 1:
        return x[..., 0] @ ones[:length] if length < _LONG_ROW else np.add.reduce(x[..., 0], 1)
    if length <= _RUN:
        return ones[:length] @ x
    run = min(_RUN, math.isqrt(length))
    kept, spare = divmod(length, run)
    partial = (ones[:run] @ x[:, spare:].reshape(outer, run, -1)).reshape(outer, kept, inner)
    if spare:
        partial[:, :spare] += x[:, :spare]
    return _middle(partial)


@functools.lru_cache(maxsize=512)
def _stages(shape: tuple[int, ...], axes: tuple[int, ...]) -> tuple[list[tuple[int, int, int]], list[int]]:
    """For each run of summed axes, the shape in which it is the middle one; and the shape that is left."""
    stages, outer = [], 1
    for is_summed, run in itertools.groupby((axis for axis, n in enumerate(shape) if n > 1), axes.__contains__):
        length = math.prod(shape[axis] for axis in run)
        if is_summed:
            stages.append((outer, length, -1))
        else:
            outer *= length
    return stages, [1 if axis in axes else size for axis, size in enumerate(shape)]


def total(x: Any, axes: tuple[int, ...]) -> Any:
    """The sum of float32 or float64 along `axes`, which are kept with one element each."""
    if x.size <= _RUN:
        return np.add.reduce(x, axes, keepdims=True)
    if x.size < _SMALL or not axes:
        in_sequence = math.prod([x.shape[axis] for axis in axes if x.strides[axis] != x.itemsize])
        return np.add.reduce(x, axes, np.float64 if in_sequence > _RUN else None, keepdims=True).astype(x.dtype)
    if not x.flags.c_contiguous:
        order = memory_order(x)
        stored = np.ascontiguousarray(x.transpose(order))
        return total(stored, tuple(map(order.index, axes))).transpose(inverse(order))
    stages, shape = _stages(x.shape, axes)
    for stage in stages:
        x = _middle(x.reshape(stage))
    return x.reshape(shape)
