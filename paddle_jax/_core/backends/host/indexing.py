"""NumPy rules for the primitives that take indices at run time."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...ir.routine import Instruction
from .native import rows
from .rules import Form, overwriting, rule
from .sums import memory_order

_FEW_UPDATES = 256
_COMBINERS: dict[str, np.ufunc | None] = {
    "scatter": None, "scatter-add": np.add, "scatter-sub": np.subtract, "scatter-mul": np.multiply,
    "scatter-min": np.minimum, "scatter-max": np.maximum,
}  # fmt: skip
_COMBINERS |= {name.replace("-", "_"): combine for name, combine in _COMBINERS.items()}


def _window(starts: Sequence[Any], sizes: Sequence[int], shape: Sequence[int]) -> tuple[slice, ...]:
    window = []
    for start, size, whole in zip(starts, sizes, shape):
        first = 0 if size == whole else min(max(int(start), 0), whole - size)
        window.append(slice(first, first + size))
    return tuple(window)


@rule("dynamic_slice")
def _dynamic_slice(instruction: Instruction) -> Form:
    return lambda x, *starts: x[_window(starts, instruction.params["slice_sizes"], x.shape)]


@rule("dynamic_update_slice", any_size=True, writes=True)
def _dynamic_update_slice(instruction: Instruction) -> Form:
    def update(x: Any, piece: Any, *starts: Any) -> Any:
        x[_window(starts, piece.shape, x.shape)] = piece
        return x

    return overwriting(update)


class _Windows:
    """The windows of an operand that a gather reads or a scatter writes, as one NumPy index.

    Indexing `operand.transpose(order)` gives the batch axes, then one axis for each of `order`.
    """

    def __init__(
        self, shape: Sequence[int], sizes: Sequence[int], indexed: Sequence[int], batched: dict[int, int]
    ) -> None:
        self._shape, self._sizes, self._indexed, self._batched = shape, sizes, indexed, batched
        self._leading = [*indexed, *batched]
        self.order = self._leading + [axis for axis in range(len(shape)) if axis not in self._leading]
        self.window = tuple(sizes[axis] for axis in self.order)
        self._offsets = np.ix_(*map(np.arange, self.window[: len(self._leading)]))

    def starts(self, indices: Any) -> tuple[list[Any], Any]:
        """Where the windows start along each indexed axis, clamped, and which were in bounds as given."""
        batch = indices.shape[:-1]
        inside, starts = np.ones(batch, bool), []
        for position, axis in enumerate(self._leading):
            if axis in self._batched:
                spread = [-1 if each == self._batched[axis] else 1 for each in range(len(batch))]
                start = np.arange(self._shape[axis]).reshape(spread)
            else:
                given = indices[..., position].astype(np.int64)
                start = np.minimum(np.maximum(given, 0), self._shape[axis] - self._sizes[axis])
                inside &= start == given
            starts.append(np.broadcast_to(start, batch))
        return starts, inside

    def locate(self, indices: Any) -> tuple[tuple[Any, ...], Any]:
        """The index of each element, and which windows were in bounds as given."""
        (starts, inside), count = self.starts(indices), len(self._leading)
        index = [start.reshape(start.shape + (1,) * count) + each for start, each in zip(starts, self._offsets)]
        return (*index, *map(slice, self.window[count:])), inside

    def single(self, indices: Any) -> tuple[tuple[slice, ...], bool]:
        """The plain slices of a lone window, and whether it was in bounds as given."""
        given = dict(zip(self._indexed, indices.tolist()))
        starts = [given.get(axis, 0) for axis in range(len(self._shape))]
        window = _window(starts, self._sizes, self._shape)
        return window, [each.start for each in window] == starts

    def take(self, operand: Any, indices: Any) -> tuple[Any, Any]:
        """A copy of the windows, and which were in bounds. Long ones need no index for each element."""
        operand, count = operand.transpose(self.order), len(self._leading)
        if math.prod(self.window[:count]) == 1:
            index, inside = self.locate(indices)
            return operand[index], inside
        places = tuple(size - length + 1 for size, length in zip(operand.shape[:count], self.window))
        as_bytes = operand.view(f"V{operand.itemsize}")  # the array interface cannot name bfloat16
        every = as_strided(as_bytes, places + self.window, operand.strides[:count] + operand.strides).view(
            operand.dtype
        )
        starts, inside = self.starts(indices)
        return every[tuple(starts)], inside


def _layout(windows: _Windows, kept: Sequence[int], window_axes: Sequence[int], rank: int) -> list[int]:
    """Where each axis of (batch axes, kept window axes in `windows.order`) stands in XLA's layout."""
    batch_axes = [axis for axis in range(rank) if axis not in window_axes]
    return batch_axes + [window_axes[kept.index(axis)] for axis in windows.order if axis in kept]


def _are_within(indices: Any, size: int) -> bool:
    return bool(indices.min() >= 0 and indices.max() < size)


@rule("gather")
def _gather(instruction: Instruction) -> Form | None:
    """Whole slices along one axis are NumPy's `take`, which would first copy an operand that is not dense."""
    numbers, (x, indices), rank = (
        instruction.params["dimension_numbers"],
        instruction.operands,
        instruction.results[0].ndim,
    )
    if len(numbers.start_index_map) != 1 or indices.ndim < 2 or 0 in (*x.shape, *indices.shape):
        return _gather_windows(instruction)
    (axis,), fills = numbers.start_index_map, instruction.params["mode"].name == "FILL_OR_DROP"
    is_take = (
        tuple(numbers.collapsed_slice_dims) == (axis,)
        and indices.dtype.kind == "i"
        and not numbers.operand_batching_dims
        and tuple(instruction.params["slice_sizes"]) == (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        and tuple(numbers.offset_dims) == (*range(axis), *range(axis + indices.ndim - 1, rank))
    )
    if not is_take:
        return _gather_windows(instruction)
    general = functools.cache(lambda: _gather_windows(instruction))

    def take(x: Any, indices: Any) -> Any:
        if x.flags.c_contiguous and (not fills or _are_within(indices, x.shape[axis])):
            return x.take(indices[..., 0], axis, mode="clip")
        return general()(x, indices)

    return take


def _gather_windows(instruction: Instruction) -> Any:
    numbers, result = instruction.params["dimension_numbers"], instruction.results[0]
    shape = instruction.operands[0].shape
    if not math.prod(result.shape):
        return lambda x, indices: np.zeros(result.shape, result.dtype)
    if not numbers.start_index_map:
        return None
    batched = dict(zip(numbers.operand_batching_dims, numbers.start_indices_batching_dims))
    windows = _Windows(shape, instruction.params["slice_sizes"], numbers.start_index_map, batched)
    kept = [axis for axis in range(len(shape)) if axis not in numbers.collapsed_slice_dims and axis not in batched]
    layout = _layout(windows, kept, numbers.offset_dims, result.ndim)
    ours, to_theirs = [result.shape[axis] for axis in layout], np.argsort(layout).tolist()
    fills = instruction.params["mode"].name == "FILL_OR_DROP"

    def gather(x: Any, indices: Any) -> Any:
        if indices.ndim == 1:
            window, is_inside = windows.single(indices)
            if is_inside or not fills:
                return x[window].reshape(result.shape)
        taken, inside = windows.take(x, indices)
        if fills and not inside.all():
            taken[~inside] = instruction.params["fill_value"]
        return taken.reshape(ours).transpose(to_theirs)

    return gather


@rule(*_COMBINERS, writes=True)
def _scatter(instruction: Instruction) -> Form | None:
    """Adding to the elements of a vector needs no windows."""
    numbers, (x, indices, updates) = instruction.params["dimension_numbers"], instruction.operands
    is_flat = x.ndim == updates.ndim == 1 and indices.shape[1:] == (1,) and not numbers.update_window_dims
    if not is_flat or _COMBINERS[instruction.primitive.name] is not np.add or not updates.size:
        return _scatter_windows(instruction)
    general = functools.cache(lambda: _scatter_windows(instruction))

    def add(x: Any, indices: Any, updates: Any) -> Any:
        if not _are_within(indices, len(x)):
            return general()(x, indices, updates)
        np.add.at(x, indices[:, 0], updates)
        return x

    return overwriting(add)


def _scatter_windows(instruction: Instruction) -> Any:
    numbers, combine = instruction.params["dimension_numbers"], _COMBINERS[instruction.primitive.name]
    shape, update_shape = instruction.operands[0].shape, instruction.operands[2].shape
    if not math.prod(update_shape) or not math.prod(shape):
        return lambda x, indices, updates: x
    applies_function = combine is None and instruction.params.get("update_jaxpr") is not None
    if not numbers.scatter_dims_to_operand_dims or applies_function:
        return None
    batched = dict(zip(numbers.operand_batching_dims, numbers.scatter_indices_batching_dims))
    kept = [axis for axis in range(len(shape)) if axis not in numbers.inserted_window_dims and axis not in batched]
    sizes = [1] * len(shape)
    for axis, update_axis in zip(kept, numbers.update_window_dims):
        sizes[axis] = update_shape[update_axis]
    windows = _Windows(shape, sizes, numbers.scatter_dims_to_operand_dims, batched)
    layout = _layout(windows, kept, numbers.update_window_dims, len(update_shape))
    clips = instruction.params["mode"].name == "CLIP"

    def scatter(x: Any, indices: Any, updates: Any) -> Any:
        if indices.ndim == 1:
            window, is_inside = windows.single(indices)
            if is_inside or clips:
                updates = updates.reshape(sizes)
                x[window] = updates if combine is None else combine(x[window], updates)
            return x
        index, inside = windows.locate(indices)
        updates = updates.transpose(layout).reshape(inside.shape + windows.window)
        if not clips and not inside.all():
            index = tuple(part if isinstance(part, slice) else part[inside] for part in index)
            updates = updates[inside]
        if combine is None:
            x.transpose(windows.order)[index] = updates
        else:
            _combine_at(combine, x.transpose(windows.order), index, updates)
        return x

    return overwriting(scatter)


def _combine_at(combine: np.ufunc, x: Any, index: tuple[Any, ...], updates: Any) -> None:
    """`combine.at`, which is fast only with one flat index. `x` is dense, and `index` has arrays, then slices."""
    if updates.size < _FEW_UPDATES:
        return combine.at(x, index, updates)
    pitches, flat = [stride // x.itemsize for stride in x.strides], x.transpose(memory_order(x)).reshape(-1)
    positions = sum(part * pitch for part, pitch in zip(index, pitches) if not isinstance(part, slice))
    windows = [
        (part.stop, size, pitch) for part, size, pitch in zip(index, x.shape, pitches) if type(part) is slice
    ]
    width = 1  # of the rows that lie together
    while windows and windows[-1][1:] == (windows[-1][0], width):
        width *= windows.pop()[0]
    for count, _, pitch in windows:
        positions = np.add.outer(positions, np.arange(count) * pitch)
    starts = np.ravel(positions)
    if combine is np.add and rows.add(flat.reshape(-1, width), starts // width, updates.reshape(-1, width)):
        return None
    return combine.at(flat, np.add.outer(starts, np.arange(width)).ravel(), updates.ravel())
