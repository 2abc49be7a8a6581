"""Sums that are accurate and fast along any axis. NumPy's are so only along a long, contiguous one."""

from __future__ import annotations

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


def _middle(x: Any) -> Any:
    """The sum along the second of three axes, as a tree whose inner loops are long."""
    outer, length, inner = x.shape
    if inner == 1:
        return x[..., 0] @ np.ones(length, x.dtype) if length < _LONG_ROW else np.add.reduce(x[..., 0], 1)
    if length <= _RUN:
        return np.add.reduce(x, 1) if inner >= _LONG_ROW // 4 else np.ones(length, x.dtype) @ x
    run = min(_RUN, math.isqrt(length))
    kept, spare = divmod(length, run)
    partial = np.add.reduce(x[:, spare:].reshape(outer, run, kept, inner), 1)
    if spare:
        partial[:, :spare] += x[:, :spare]
    return _middle(partial)


def total(x: Any, axes: tuple[int, ...]) -> Any:
    """The sum of float32 or float64 along `axes`, which are kept with one element each."""
    if x.size < _SMALL or not axes:
        in_sequence = math.prod(x.shape[axis] for axis in axes if x.strides[axis] != x.itemsize)
        return np.add.reduce(x, axes, np.float64 if in_sequence > _RUN else None, keepdims=True).astype(x.dtype)
    order = memory_order(x)
    shape = [1 if axis in axes else x.shape[axis] for axis in order]
    runs = itertools.groupby((axis for axis in order if x.shape[axis] > 1), axes.__contains__)
    lengths = [(is_summed, math.prod(x.shape[axis] for axis in run)) for is_summed, run in runs]
    result, outer = np.ascontiguousarray(x.transpose(order)), 1
    for is_summed, length in lengths:
        if is_summed:
            result = _middle(result.reshape(outer, length, -1))
        else:
            outer *= length
    return result.reshape(shape).transpose(inverse(order))
