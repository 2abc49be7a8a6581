"""NumPy rules for the pooling primitives of `pallas_kernels`. Images are stored channels-last."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...ir.routine import Instruction
from . import threads
from .convolution import channels_first, channels_last, framed
from .rules import Form, rule, widened
from .sums import total

_WINDOW_ELEMENTS = 1 << 18
_MOST_PASSES = 16


def _on_images(instruction: Instruction, function: Callable[..., list[Any]]) -> Form:
    """The form of `function`, which takes and gives channels-last images of at least single precision."""
    is_last, kinds = instruction.params["windows"].channels_last, instruction.results

    def run(*operands: Any) -> Any:
        if 0 in kinds[0].shape:
            results = [np.zeros(kind.shape, kind.dtype) for kind in kinds]
        else:
            results = function(*(widened(each if is_last else channels_last(each)) for each in operands))
            results = [
                (each if is_last else channels_first(each)).astype(kind.dtype, copy=False)
                for each, kind in zip(results, kinds)
            ]
        return results if instruction.primitive.multiple_results else results[0]

    return run


def _along(values: Any, dim: int, rank: int) -> Any:
    return values.reshape(values.shape + (1,) * (rank - dim - values.ndim))


def _padded(x: Any, axes: Any, fill: Any) -> Any:
    """`x` from the start of its first window to the end of its last."""
    sizes = [axis.before + axis.stop(axis.count - 1) for axis in axes]
    return framed(x, [axis.before for axis in axes], sizes, fill)


def _windowed(padded: Any, dim: int, axis: Any, fill: Any) -> Any:
    """The windows in the place of `dim`, and their taps along a new first axis."""
    if axis.adaptive:
        window = np.arange(axis.count)
        positions = axis.start(window) + np.arange(axis.taps)[:, None]
        taken = padded.take(positions, dim, mode="clip")
        taken[(slice(None),) * dim + (positions >= axis.stop(window),)] = fill
        return np.moveaxis(taken, dim, 0)
    shape, strides = list(padded.shape), list(padded.strides)
    shape[dim], strides[dim] = axis.count, axis.stride * strides[dim]
    return as_strided(padded, (axis.taps, *shape), (padded.strides[dim], *strides))


def _reduced(x: Any, axes: Any, combine: np.ufunc, fill: Any) -> Any:
    """One axis at a time."""
    x = _padded(x, axes, fill)
    for dim, axis in enumerate(axes, 1):
        taps = _windowed(x, dim, axis, fill)
        if 1 < len(taps) <= _MOST_PASSES:
            x = combine(taps[0], taps[1])
            for tap in taps[2:]:
                combine(x, tap, out=x)
        else:
            x = combine.reduce(taps, 0, np.float64 if combine is np.add else None).astype(x.dtype, copy=False)
    return x


def _winners(x: Any, windows: Any, lowest: Any) -> tuple[Any, Any]:
    """Each window's maximum, and the first tap that holds it, or -1."""
    taps, rank = _padded(x, windows.axes, lowest), len(windows.axes)
    for axis in reversed(windows.axes):
        taps = _windowed(taps, rank, axis, lowest)  # each new first axis moves the next one to this place
    shape, count = taps.shape[rank:], windows.taps
    y, winners = np.empty(shape, x.dtype), np.empty(shape, windows.tap_dtype)
    countdown = np.arange(count, 0, -1, dtype=windows.tap_dtype)[:, None]

    def run(block: threads.Block) -> None:
        values = np.ascontiguousarray(taps[(slice(None),) * rank + block]).reshape(count, -1)
        best = np.maximum.reduce(values, 0, out=y[block].reshape(-1))
        from_end = np.maximum.reduce((values == best).view(np.int8) * countdown, 0)
        winners[block].reshape(-1)[:] = np.where(best > lowest, count - from_end, -1)

    threads.each(run, threads.blocks(shape, max(_WINDOW_ELEMENTS // count, 64)))
    return y, winners


def _positions(taps: Any, axes: Any) -> Any:
    """Where each tap lies in its flattened plane; meaningless for tap -1."""
    offsets, starts, pitch = np.zeros(1, np.intp), np.zeros((), np.intp), 1
    for dim, axis in reversed(list(enumerate(axes, 1))):
        offsets = np.add.outer(np.arange(axis.taps) * pitch, offsets).ravel()
        starts = starts + _along(axis.start(np.arange(axis.count)) * pitch, dim, taps.ndim)
        pitch *= axis.size
    return offsets.take(taps, mode="wrap") + starts


def _flat_positions(taps: Any, axes: Any) -> Any:
    """The same within one flattened image, with one place beyond its end for tap -1."""
    channels = taps.shape[-1]
    positions = _positions(taps, axes)
    positions *= channels
    positions += np.arange(channels)
    if taps.min() < 0:
        positions[taps < 0] = channels * math.prod(axis.size for axis in axes)
    return positions


@rule("max_pool")
def _max_pool(instruction: Instruction) -> Form:
    windows, with_indices, with_taps = (
        instruction.params[key] for key in ("windows", "with_indices", "with_taps")
    )
    lowest = float(ml_dtypes.finfo(instruction.results[0].dtype).min)

    def pool(x: Any) -> list[Any]:
        if not (with_indices or with_taps):
            return [np.maximum(_reduced(x, windows.axes, np.maximum, lowest), lowest)]
        y, taps = _winners(np.fmax(x, lowest) if with_indices else x, windows, lowest)
        indices = [np.where(taps < 0, -1, _positions(taps, windows.axes))] if with_indices else []
        return [np.maximum(y, lowest), *indices, *[taps] * with_taps]

    return _on_images(instruction, pool)


@rule("max_pool_take")
def _take(instruction: Instruction) -> Form:
    axes = instruction.params["windows"].axes

    def take(x: Any, taps: Any) -> list[Any]:
        images = np.concatenate([x.reshape(len(x), -1), np.zeros((len(x), 1), x.dtype)], 1)
        return [np.take_along_axis(images, _flat_positions(taps, axes).reshape(len(x), -1), 1).reshape(taps.shape)]

    return _on_images(instruction, take)


@rule("max_pool_put")
def _put(instruction: Instruction) -> Form:
    axes = instruction.params["windows"].axes

    def put(y: Any, taps: Any) -> list[Any]:
        x = np.empty((len(y), *(axis.size for axis in axes), y.shape[-1]), y.dtype)
        size = x[0].size

        def run(block: threads.Block) -> None:
            positions = _flat_positions(taps[block], axes).reshape(len(x[block]), -1)
            sums = np.zeros((len(positions), size + 1), y.dtype)
            if len(positions) > 1:
                positions += np.arange(0, sums.size, size + 1)[:, None]
            np.add.at(sums.reshape(-1), positions.reshape(-1), y[block].reshape(-1))
            x[block] = sums[:, :size].reshape(x[block].shape)

        threads.each(run, threads.blocks([len(y)], _WINDOW_ELEMENTS // size))
        return [x]

    return _on_images(instruction, put)


def _divisors(windows: Any, exclusive: bool) -> Any:
    rank = len(windows.axes) + 2
    factors = (_along(axis.divisors(exclusive), dim, rank) for dim, axis in enumerate(windows.axes, 1))
    return functools.reduce(np.multiply, factors)


@rule("avg_pool")
def _average(instruction: Instruction) -> Form:
    windows = instruction.params["windows"]
    divisors = _divisors(windows, instruction.params["exclusive"])

    def pool(x: Any) -> list[Any]:
        sums = total(x, tuple(range(1, x.ndim - 1))) if windows.is_global else _reduced(x, windows.axes, np.add, 0)
        return [sums / divisors.astype(x.dtype)]

    return _on_images(instruction, pool)


def _spread_along(y: Any, dim: int, axis: Any) -> Any:
    """For each position, the sum over the windows that hold it: a pass for each tap, or else for each window."""
    length = axis.before + max(axis.size, axis.stop(axis.count - 1))
    padded = np.zeros((*y.shape[:dim], length, *y.shape[dim + 1 :]), y.dtype)
    ahead, shares = padded.swapaxes(0, dim), y.swapaxes(0, dim)
    if axis.adaptive or axis.count < axis.taps:
        for window, share in enumerate(shares):
            ahead[axis.before + axis.start(window) : axis.before + axis.stop(window)] += share
    else:
        for tap in range(axis.taps):
            ahead[tap :: axis.stride][: axis.count] += shares
    return ahead[axis.before : axis.before + axis.size].swapaxes(0, dim)


@rule("avg_pool_spread")
def _spread(instruction: Instruction) -> Form:
    windows = instruction.params["windows"]
    divisors = np.maximum(_divisors(windows, instruction.params["exclusive"]), 1)

    def spread(y: Any) -> list[Any]:
        shares = y / divisors.astype(y.dtype)
        if windows.is_global:
            return [np.broadcast_to(shares, (len(y), *(axis.size for axis in windows.axes), y.shape[-1]))]
        for dim, axis in reversed(list(enumerate(windows.axes, 1))):
            shares = _spread_along(shares, dim, axis)
        return [shares]

    return _on_images(instruction, spread)
