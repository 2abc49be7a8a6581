"""`tensor[index]`, for reading and writing.

Integers and slices are applied first and give a view; index tensors and masks are then applied as NumPy does.
"""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Sequence
from types import EllipsisType
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.core import max_dim, min_dim

from .. import dtypes, place
from ..base import flags, settings, tracebacks
from ..base.recorder import active, current
from ..ir import striding
from ..ir.kernel import Kernel
from ..ir.value import Shape, Unallocated, Value, quietly, zeros
from ..runtime.tape import state
from ..tensor import Tensor, borrowed, elsewhere, snapshot, tensors_in, wrap
from . import borrowing, mutation, patches
from .apply import apply
from .checks import in_bounds
from .convert import ALIGN_FROM_BYTES, as_tensor, from_host, int_tuple, is_free, to_value
from .op import Array, convert_dtype, namespace, op
from .pace import pace
from .patches import Patch, Patched
from .shortcuts import HOST_WORK_LIMIT

_BOUND = frozenset({int, type(None)})
# A part is small if the whole has this many times its elements.
_MANY_TIMES = 4
# Python tells sooner than NumPy that none of this many repeats.
_FEW_PLACES = 128


class Window(NamedTuple):
    """A basic index without its offsets, which are run-time inputs so that moving them compiles nothing."""

    # (axis, count, step) for each axis that is not taken whole.
    axes: tuple[tuple[int, int, int], ...]
    shape: Shape


def _block(x: Array, starts: Sequence[Array], axes: tuple) -> tuple[list[Any], list[int], tuple[slice, ...]]:
    """The corner and size of the dense block that holds a window, and the steps within it."""
    corner: list[Any] = [np.int64(0)] * x.ndim
    sizes, steps = list(x.shape), [slice(None)] * x.ndim
    for start, (axis, count, step) in zip(starts, axes):
        corner[axis] = jnp.where(start < 0, start + x.shape[axis], start).astype(dtypes.INT64)
        sizes[axis], steps[axis] = max_dim((count - 1) * abs(step) + 1, 0), slice(None, None, step)
    return corner, sizes, tuple(steps)


@op(saves="nothing")
def _read_window(x: Array, starts: Sequence[Array], axes: tuple, shape: Shape) -> Array:
    corner, sizes, steps = _block(x, starts, axes)
    block = lax.dynamic_slice(x, corner, sizes, allow_negative_indices=False)
    if strided := [(axis, step) for axis, _, step in axes if step != 1]:
        # Not `block[steps]`, which on symbolic sizes is a gather.
        block = lax.slice(block, [0] * x.ndim, sizes, [abs(each.step or 1) for each in steps])
        block = lax.rev(block, [axis for axis, step in strided if step < 0])
    return block.reshape(shape)


def _fits(given: Shape, shape: Shape) -> bool:
    return all(size in (1, wanted) for size, wanted in zip(given[::-1], shape[::-1] + (1,) * len(given)))


@op
def _size_as_array(size: Any) -> Array:
    return jnp.array(size, dtypes.INT64)


def _fitted(value: Array, shape: Shape) -> Array:
    extra = max(value.ndim - len(shape), 0)
    if not _fits(value.shape, shape):
        raise ValueError(f"(InvalidArgument) Cannot assign shape {list(value.shape)} to shape {list(shape)}.")
    return namespace(value).broadcast_to(value.reshape(value.shape[extra:]), shape)


@op(saves="nothing")
def _write_window(x: Array, value: Array, starts: Sequence[Array], axes: tuple, shape: Shape) -> Array:
    corner, sizes, steps = _block(x, starts, axes)
    block = lax.dynamic_slice(x, corner, sizes, allow_negative_indices=False)
    piece = _fitted(value, shape).reshape(block[steps].shape)
    block = piece if all(step.step in (None, 1) for step in steps) else block.at[steps].set(piece)
    return lax.dynamic_update_slice(x, block, corner, allow_negative_indices=False)


def _spread(indices: Sequence[Array], axes: Shape) -> tuple[Any, ...]:
    try:
        if len(indices) > 1:
            namespace(*indices).broadcast_shapes(*(each.shape for each in indices))
    except ValueError:
        shapes = [list(each.shape) for each in indices]
        raise ValueError(f"(InvalidArgument) Index tensors of shapes {shapes} do not broadcast.") from None
    at = dict(zip(axes, indices))
    return tuple(at.get(axis, slice(None)) for axis in range(axes[-1] + 1))


def _taken_size(x: Array, indices: Sequence[Array], axes: Shape) -> float:
    return x.size / (math.prod([x.shape[axis] for axis in axes]) or 1) * max(each.size for each in indices)


@op(host=True, work=_taken_size, saves="nothing")
def _take_by_arrays(x: Array, indices: Sequence[Array], axes: Shape) -> Array:
    return x[_spread(indices, axes)]


def _put_on_host(x: Array, value: Array, indices: Sequence[Array], axes: Shape) -> Array:
    result = x.copy()
    result[_spread(indices, axes)] = value
    return result


@op(host=_put_on_host, saves="nothing")
def _put(x: Array, value: Array, indices: Sequence[Array], axes: Shape) -> Array:
    index = _spread(indices, axes)
    return x.at[index].set(_fitted(value, x[index].shape))


@op(host=True, saves="nothing")
def _fill_masked(x: Array, value: Array, mask: Array) -> Array:
    return namespace(x).where(mask.reshape(mask.shape + (1,) * (x.ndim - mask.ndim)), value.reshape(()), x)


def _is_basic(index: Any) -> bool:
    """Whether NumPy and Paddle read this index alike, and it holds nothing that could change."""
    for item in index if type(index) is tuple else (index,):
        kind = type(item)
        if kind is slice:
            if type(item.start) not in _BOUND or type(item.stop) not in _BOUND or type(item.step) not in _BOUND:
                return False
        elif kind not in _BOUND and kind is not EllipsisType:
            return False
    return True


def _plain(item: Any) -> Any:
    """One item of an index as an int, a slice of ints, None, Ellipsis or a tensor."""
    if item is None or item is Ellipsis or type(item) is int or is_free(item):
        return item
    if type(item) is slice:
        return slice(
            *(None if each is None else int_tuple(each)[0] for each in (item.start, item.stop, item.step))
        )
    if isinstance(item, list | tuple | range | np.ndarray | np.generic | int | jax.Array):
        item = wrap(to_value(item, dtypes.INT64 if not np.size(item) and type(item) is not np.ndarray else None))
    if not isinstance(item, Tensor) or item._value.dtype.kind not in "biu":
        shown = f"a {item._value.dtype.name} Tensor" if isinstance(item, Tensor) else type(item).__name__
        raise ValueError(
            "(InvalidArgument) An index is made of integers, slices, None, Ellipsis, and integer or boolean "
            f"tensors and lists; got {shown}."
        )
    value = item._value
    if not value.shape and value.dtype != dtypes.BOOL and value.data is not None:
        return int(value.numpy())
    return snapshot(item)


def _is_mask(item: Any) -> bool:
    return isinstance(item, Tensor) and item._value.dtype == dtypes.BOOL


def _axes_used(item: Any) -> int:
    return 0 if item is None or item is Ellipsis else item.ndim if _is_mask(item) else 1


def _check_mask(mask: Tensor, shape: Shape) -> None:
    if mask._value.shape != shape[: mask.ndim]:
        raise IndexError(f"(OutOfRange) A mask of shape {list(mask.shape)} cannot index axes {list(shape)}.")


class _Index:
    """An index resolved against a shape: a window, then tensors that pick from it."""

    def __init__(self, items: list[Any], shape: Shape) -> None:
        used, dots = sum(map(_axes_used, items)), [i for i, item in enumerate(items) if item is Ellipsis]
        if used > len(shape) or len(dots) > 1:
            raise IndexError(f"(OutOfRange) Too many indices for a tensor of shape {list(shape)}.")
        at = dots[0] if dots else len(items)
        self.starts: list[Tensor] = []
        self.picks: list[Tensor] = []
        self._axes: list[tuple[int, int, int]] = []
        self._pick_axes: list[int] = []
        self._kept: list[int] = []
        axis = 0
        for item in [*items[:at], *[slice(None)] * (len(shape) - used), *items[at + 1 :]]:
            self._add(item, axis, shape[axis:])
            axis += _axes_used(item)
        self.window = Window(tuple(self._axes), tuple(self._kept))
        self.pick_axes = tuple(self._pick_axes)
        self.takes_all = not self._axes and self.window.shape == shape

    def _add(self, item: Any, axis: int, sizes: Shape) -> None:
        if item is None:
            self._kept.append(1)
        elif type(item) is slice and item == slice(None):  # the size may be symbolic
            self._kept.append(sizes[0])
        elif type(item) is slice:
            if item.step == 0:
                raise ValueError("(InvalidArgument) The step of a slice cannot be 0.")
            if any(map(is_free, (sizes[0], item.start, item.stop))):
                return self._add_free(item, axis, sizes[0])
            chosen = range(sizes[0])[item]
            if chosen != range(sizes[0]):
                self._cut(min(chosen[0], chosen[-1]) if chosen else 0, axis, len(chosen), chosen.step)
            self._kept.append(len(chosen))
        elif type(item) is int or is_free(item):
            if not -sizes[0] <= item < sizes[0]:
                raise IndexError(f"(OutOfRange) Index {item} is out of range for axis {axis} of size {sizes[0]}.")
            self._cut(item, axis, 1, 1)
        elif _is_mask(item):
            _check_mask(item, sizes)
            for size, positions in zip(item._value.shape or (1,), np.atleast_1d(item._value.numpy()).nonzero()):
                self._pick(from_host(positions), size)
        else:
            item = in_bounds(item, -sizes[0], sizes[0], f"An index for axis {axis}")
            if item.ndim:
                self._pick(item, sizes[0])
            else:
                self._cut(item, axis, 1, 1)

    def _add_free(self, item: slice, axis: int, size: Any) -> None:
        """A slice, where Python's `range` cannot work it out."""
        step = int(item.step or 1)
        low, high = (0, size) if step > 0 else (-1, size - 1)
        start, stop = (
            end if bound is None else max_dim(bound + size, low) if bound < 0 else min_dim(bound, high)
            for bound, end in zip((item.start, item.stop), (low, high)[:: 1 if step > 0 else -1])
        )
        count = max_dim(-((start - stop) // step), 0)
        self._cut(start if step > 0 else start + (count - 1) * step, axis, count, step)
        self._kept.append(count)

    def _cut(self, start: Any, axis: int, count: int, step: int) -> None:
        start = _size_as_array(start) if is_free(start) else start
        self.starts.append(start if isinstance(start, Tensor) else from_host(np.int64(start)))
        self._axes.append((axis, count, step))

    def _pick(self, positions: Tensor, size: int) -> None:
        self.picks.append(positions)
        self._pick_axes.append(len(self._kept))
        self._kept.append(size)

    def read(self, x: Tensor) -> Tensor:
        return _read_window(x, self.starts, *self.window)

    def write(self, x: Tensor, value: Tensor) -> Tensor:
        return _write_window(x, value, self.starts, *self.window)

    def on_host(self, shape: Shape) -> tuple[patches.Narrowing, Any]:
        """For NumPy: how to take the window of an array, and the index that picks from that."""
        slices, kept = [slice(None)] * len(shape), self.window.shape
        for start, (axis, count, step) in zip(self.starts, self.window.axes):
            first = int(start._value.numpy()) % (shape[axis] or 1)
            last = first + (count - 1) * abs(step)
            ends = (first, last + 1) if step > 0 else (last, first - 1 if first else None)
            slices[axis] = slice(*ends, step) if count else slice(0)
        picks = [each._value.numpy().copy() for each in self.picks]
        return lambda array: array[(*slices, ...)].reshape(kept), _spread(picks, self.pick_axes) if picks else ...


def _host_array(x: Tensor) -> np.ndarray | None:
    """The array behind `x`, if NumPy may index it directly."""
    value = x._value
    if (not x._stop and state.grad_enabled) or (settings.mode in ("host", "compiled") and not settings.forked):
        return None
    return value.data if type(value.data) is np.ndarray else value.on_host()


def _read_basic(x: Tensor, index: Any) -> Tensor:
    array = _host_array(x)
    if array is not None:
        try:
            part = np.asarray(array[index])
        except (IndexError, ValueError):
            pass
        else:  # a few elements must not keep a large array from being freed or overwritten
            is_few = part.nbytes * _MANY_TIMES <= array.nbytes >= ALIGN_FROM_BYTES > part.nbytes
            return wrap(Value(part.copy() if is_few else part))
    items = index if type(index) is tuple else (index,)
    if active or place.several:  # its sizes may be symbols
        return _Index(list(items), x._value.shape).read(x)
    values, key = [x._value], []
    for item in items:
        key.append((item.start, item.stop, item.step) if type(item) is slice else item)
    starts, reader = _reader_of(tuple(key), values[0].shape, values[0].dtype)
    for start in starts:
        values.append(Value(start.copy()))  # or offsets that happen to be equal would make another graph
    if x._stop or not state.grad_enabled:
        pace.work += reader.load
        return apply(reader, values, (), "nothing")  # type: ignore[no-any-return]
    return apply(reader, values, [x] + [None] * len(starts), "nothing")  # type: ignore[no-any-return]


@functools.lru_cache(maxsize=1024)
def _reader_of(key: tuple[Any, ...], shape: Shape, dtype: np.dtype) -> tuple[list[np.ndarray], Kernel]:
    """The offsets of a basic index, and the kernel that takes them."""
    resolved = _Index([slice(*item) if type(item) is tuple else item for item in key], shape)
    reader, values, _ = _read_window.op.kernel_for(
        [wrap(Unallocated(shape, dtype)), resolved.starts, *resolved.window]
    )
    return [each.data for each in values[1:]], reader


def _only_adds_axes(index: Any) -> bool:
    return all(item in (None, ..., slice(None)) for item in (index if type(index) is tuple else (index,)))


def _borrowed_part(x: Tensor, index: Any) -> np.ndarray | None:
    """`x[index]` in borrowed memory, for which the rest of it need not be looked at."""
    memory, items = borrowing.memory_of(x), index if type(index) is tuple else (index,)
    try:  # the Ellipsis keeps a single element an array
        return None if memory is None else memory[items if any(each is ... for each in items) else (*items, ...)]
    except (IndexError, ValueError):
        return None


def basic_view(x: Tensor, index: Any, always: bool = False) -> Tensor:
    """With `FLAGS_use_stride_kernel` off it is a copy, unless it only adds axes or is wanted `always`."""
    take: Callable[[Tensor], Tensor] = lambda whole: _read_basic(whole, index)  # noqa: E731
    part = _borrowed_part(x, index) if borrowed else None
    if part is None:
        result = _read_basic(x, index)
    else:
        take = window = borrowing.Window(take, x._storage, part)
        result = from_host(window.seen)
    if not (flags.get("FLAGS_use_stride_kernel") or always or _only_adds_axes(index)):
        return result
    old, shape = (x._view or x._storage).value.shape, result._storage.value.shape
    return mutation.as_view(
        x,
        result,
        take,
        lambda whole, part: _updated(whole, index, part),
        strides=lambda strides: striding.indexed(strides, index, shape),
        start=lambda strides: striding.first_indexed(strides, index, old),
    )


def _items(index: Any) -> list[Any]:
    return [_plain(item) for item in (index if type(index) is tuple else (index,))]


def rows_on_host(index: Any) -> np.ndarray | None:
    """The array of an index that is one tensor of positions, if it is at hand."""
    rows = index._value.data if type(index) is Tensor and not place.several else None
    return rows if type(rows) is np.ndarray and rows.dtype.kind == "i" and rows.ndim else None


def getitem(x: Tensor, index: Any) -> Tensor:
    try:
        if active and current.top.stager is not None:
            return current.top.stager.call(getitem, (x, index), {})  # type: ignore[no-any-return]
        if place.several and (there := elsewhere(x)):
            with there:
                return getitem(x, index)
        return basic_view(x, index) if _is_basic(index) else _picked(x, index)
    except Exception as error:
        tracebacks.hide(error)
        raise


def _picked(x: Tensor, index: Any) -> Tensor:
    if (rows := rows_on_host(index)) is not None and (array := _host_array(x)) is not None and not borrowed:
        if rows.size * math.prod(array.shape[1:]) <= HOST_WORK_LIMIT and array.ndim:
            with contextlib.suppress(IndexError):
                return wrap(Value(array[rows]))
    elif _is_mask(index) and (array := _host_array(x)) is not None:
        _check_mask(index, array.shape)
        return from_host(array[index._value.numpy()])
    if rows is not None and x.ndim and not borrowed:
        size = x._value.shape[0]
        return _take_by_arrays(x, [in_bounds(snapshot(index), -size, size, "An index for axis 0")], (0,))
    items = _items(index)
    if not any(isinstance(item, Tensor) for item in items):
        return basic_view(x, tuple(items))
    if borrowed and len(items) == 1 and items[0].ndim and not _is_mask(items[0]):
        rows = items[0]._value.on_host()
        if rows is not None and (part := _borrowed_part(x, rows)) is not None:
            return from_host(part)
    resolved = _Index(items, x._value.shape)
    if not resolved.picks:
        return mutation.as_strided_view(
            x,
            resolved.read(x),
            resolved.read,
            resolved.write,
            strides=lambda strides: striding.indexed(strides, tuple(items), resolved.window.shape),
        )
    if not resolved.takes_all:
        whole = _host_array(x) is not None and not any(_is_mask(each) or _is_0d(each) for each in items)
        basic = tuple(slice(None) if isinstance(item, Tensor) else item for item in items)
        x = _read_basic(x, basic) if whole else resolved.read(x)
    return _take_by_arrays(x, resolved.picks, resolved.pick_axes)


def _is_0d(item: Any) -> bool:
    return isinstance(item, Tensor) and not item.ndim


def _written_on_host(x: Tensor, index: Any, value: Tensor) -> Tensor | None:
    source = _host_array(value)
    if source is None or (array := _host_array(x)) is None:
        return None
    array = array.copy()
    try:
        array[index] = source
    except (IndexError, ValueError):
        return None
    return from_host(array)


def _patch(x: Tensor, index: Any, value: Tensor) -> Patch | None:
    """None if the write is not small, or is wrong: the ordinary way then says why."""
    shape, given = (x._view or x._storage).value.shape, value._value.shape
    path: tuple[patches.Narrowing, ...] = ()
    if not _is_basic(index):
        items = _items(index)
        if len(items) == 1 and _is_mask(items[0]) and items[0].ndim == len(shape):
            return None
        narrow, index = _Index(items, shape).on_host(shape)
        path = (narrow,)
    blank = zeros(shape, dtypes.BOOL).data
    try:
        wanted = (path[0](blank) if path else blank)[index].shape
    except (IndexError, ValueError):
        return None
    if not _fits(given, wanted) or (len(given) > len(wanted) and (path or not wanted)):
        return None
    is_small = math.prod(wanted) * _MANY_TIMES <= math.prod(x._storage.value.shape)
    return Patch(path, index, value._value) if is_small or value._value.data is not None else None


def changed_at(
    x: Tensor, picks: Sequence[Tensor], axis: int, source: Tensor, change: Callable[[Tensor, Tensor], Tensor]
) -> Tensor | None:
    """`x`, changed with `source` at a few places only; or None if it is better treated whole.

    The `picks`, which are in bounds, index the axes from `axis` on. `change` gets the slices that they name, each
    once and along `axis`, and where each pick is among those; it returns their new values.
    """
    if not patches.suits(x, source, *picks):
        return None
    before = x._value
    sizes = before.shape[axis : axis + len(picks)]
    if (
        not picks
        or len(sizes) < len(picks)
        or max([math.prod(each._value.shape) for each in picks]) * _MANY_TIMES > math.prod(sizes)
    ):
        return None
    try:
        flat = np.ravel_multi_index([each._value.numpy() for each in picks], sizes, "wrap")
    except ValueError:  # they do not broadcast
        return None
    if flat.size <= _FEW_PLACES and len(set(flat.ravel().tolist())) == flat.size:
        places, among = flat.reshape(-1), np.arange(flat.size)
    else:
        places, among = np.unique(flat, return_inverse=True)
    index = (slice(None),) * axis + np.unravel_index(places, sizes)
    part = change(from_host(before.numpy()[index]), from_host(among.reshape(flat.shape)))
    return wrap(Patched(before, Patch((), index, part._value)))


def _updated(x: Tensor, index: Any, value: Tensor) -> Tensor:
    """A tensor like `x` with `value` at `index`."""
    if _is_basic(index) and (result := _written_on_host(x, index, value)) is not None:
        return result
    items = _items(index)
    if len(items) == 1 and _is_mask(items[0]) and value.size == 1:
        _check_mask(items[0], x._value.shape)
        return _fill_masked(x, value, items[0])
    resolved = _Index(items, x._value.shape)
    if not resolved.picks:
        return resolved.write(x, value)
    if resolved.takes_all:
        return _put(x, value, resolved.picks, resolved.pick_axes)
    return resolved.write(x, _put(resolved.read(x), value, resolved.picks, resolved.pick_axes))


def setitem(x: Tensor, index: Any, value: Any) -> None:
    try:
        if active and current.top.stager is not None:
            return current.top.stager.call(setitem, (x, index, value), {})  # type: ignore[no-any-return]
        dtype = (x._view or x._storage).value.dtype
        if isinstance(value, (int, float)):
            value = from_host(quietly(np.array(value).astype, dtype))
        elif isinstance(value, (list, tuple, complex)):
            value = wrap(to_value(value, dtype))
        elif (value := as_tensor(value))._value.dtype != dtype:
            value = convert_dtype(value, dtype)
        if borrowed and _is_basic(index) and borrowing.write_part(x, index, value):
            return mutation.count_write(x._storage)
        if type(x._storage.value) is Patched and x._view is None:
            ready = index if _is_basic(index) else rows_on_host(index)
            if ready is not None and patches.overwrite(x, ready, value):
                return mutation.count_write(x._storage)
        patch = _patch(x, index, value) if patches.suits(x, value, *tensors_in(index)) else None
        mutation.write(x, _updated(x, index, value) if patch is None else wrap(Patched(x._value, patch)))
    except Exception as error:
        tracebacks.hide(error)
        raise
