"""Slices given by lists of axes and bounds. They follow Python's rules, so bounds past the end are clamped."""

import builtins
from typing import Any

from .._core.access import shape_of
from .._core.dispatch.checks import axis_index
from .._core.dispatch.convert import as_tensor, int_tuple
from .._core.dispatch.indexing import getitem, setitem
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ._arguments import one_int
from .construction import clone

__all__ = ["crop", "narrow", "select_scatter", "slice", "slice_scatter", "strided_slice"]


def _index(name: str, rank: int, *lists: Any) -> tuple[Any, ...]:
    """The index for lists of axes, starts, ends and perhaps steps."""
    columns = [int_tuple(each) for each in lists]
    if len(set(map(len, columns))) > 1:
        raise ValueError(f"(InvalidArgument) {name}: expected one bound for each axis, got {columns}.")
    index = [builtins.slice(None)] * max(rank, 1)
    for axis, *bounds in zip(*columns):
        index[axis_index(axis, rank, name)] = builtins.slice(*bounds)
    return tuple(index[:rank])


@api(method=True)
def slice(input: Tensor, axes: Any, starts: Any, ends: Any) -> Tensor:
    """A view of `start:end` along each of `axes`.

    Args:
        input: The tensor, whose memory the result shares.
        starts, ends: One for each of `axes`. Negative ones count from the end, and those out of range are clamped.
        out: A tensor to write the result to.

    Example:
        >>> paddle.slice(paddle.arange(5), axes=[0], starts=[1], ends=[-1]).tolist()
        [1, 2, 3]
    """
    input = as_tensor(input)
    return getitem(input, _index("slice", input.ndim, axes, starts, ends))


@api(method=True)
def strided_slice(x: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None) -> Tensor:
    """A view of `start:end:stride` along each of `axes`."""
    return getitem(x, _index("strided_slice", x.ndim, axes, starts, ends, strides))


@api(method=True)
def narrow(input: Tensor, dim: int, start: Any, length: int) -> Tensor:
    """A view of `length` slices along `dim`, from `start`."""
    if not -input.ndim <= dim < input.ndim:
        raise IndexError(f"narrow: shape {list(input.shape)} has no axis {dim}.")
    size, start = input.shape[dim], one_int(start)
    first = start + size if start < 0 else start
    if not 0 <= first <= first + length <= size:
        raise AssertionError(f"narrow: {length} slices from {start} do not fit axis {dim} of size {size}.")
    return slice(input, dim, first, first + length)


@api
def crop(x: Tensor, shape: Any = None, offsets: Any = None, name: str | None = None) -> Tensor:
    """A copy of the block of `shape` whose corner is at `offsets`; a size of -1 reaches to the end."""
    whole = shape_of(x)
    sizes = whole if shape is None else int_tuple(shape)
    starts = (0,) * x.ndim if offsets is None else int_tuple(offsets)
    ends = [limit if size == -1 else start + size for start, size, limit in zip(starts, sizes, whole)]
    if not len(sizes) == len(starts) == x.ndim or not all(
        0 <= a <= b <= n for a, b, n in zip(starts, ends, whole)
    ):
        raise ValueError(f"(InvalidArgument) crop: {list(sizes)} at {list(starts)} does not fit {list(whole)}.")
    return clone(slice(x, range(x.ndim), starts, ends))


def _with_values(x: Tensor, index: tuple[Any, ...], values: Tensor) -> Tensor:
    result = clone(x)
    setitem(result, index, values)
    return result


@api(method=True)
def slice_scatter(
    x: Tensor, value: Tensor, axes: Any, starts: Any, ends: Any, strides: Any, name: str | None = None
) -> Tensor:
    """A copy of `x` whose `strided_slice` is `value`, which broadcasts."""
    return _with_values(x, _index("slice_scatter", x.ndim, axes, starts, ends, strides), value)


@api(method=True)
def select_scatter(x: Tensor, values: Tensor, axis: int, index: int, name: str | None = None) -> Tensor:
    """A copy of `x` whose slice number `index` along `axis` is `values`."""
    axis, shape = axis_index(axis, x.ndim, "select_scatter"), list(x.shape)
    if values.shape != shape[:axis] + shape[axis + 1 :]:
        raise RuntimeError(f"select_scatter: shape {list(values.shape)} is not a slice of {shape} along {axis}.")
    return _with_values(x, (builtins.slice(None),) * axis + (index,), values)
