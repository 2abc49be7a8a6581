"""Ops that give the same elements another shape or order of axes. Their results are views."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.access import held_value, shape_of, strides_of, view_of
from .._core.base import flags
from .._core.base.recorder import active
from .._core.dispatch.checks import axis_index
from .._core.dispatch.convert import as_tensor, int_tuple
from .._core.dispatch.mutation import view_by
from .._core.dispatch.op import Array, op
from .._core.dispatch.registry import add_method, api
from .._core.dispatch.staging import stageable
from .._core.ir import striding
from .._core.ir.value import Shape
from .._core.tensor import Cut, Tensor
from ._arguments import one_int, variadic

__all__ = [
    "atleast_1d", "atleast_2d", "atleast_3d", "flatten", "matrix_transpose", "moveaxis", "permute", "ravel",
    "reshape", "squeeze", "swapaxes", "swapdims", "t", "transpose", "unflatten", "unsqueeze",
]  # fmt: skip


@op(host=True, work=lambda x, shape: 0, saves="nothing")
def _reshape(x: Array, shape: Shape) -> Array:
    return x.reshape(shape)


# A cut, what it does to an array, and the shape or order of axes that it gives.
_Way = tuple[Cut, Callable[[np.ndarray], np.ndarray], Shape]


def _remembered(plan: Callable[..., _Way]) -> Callable[[Tensor, Any], _Way]:
    """From `plan(shape, *ints)`, a function of a tensor and any form of those ints, which works each out once."""

    @functools.lru_cache(maxsize=1024, typed=True)
    def known(shape: Shape, *ints: Any) -> _Way:
        if any(type(each) is not int for each in (*shape, *ints)):
            raise TypeError("Only ints are remembered.")
        return plan(shape, *ints)

    def way(x: Tensor, ints: Any) -> _Way:
        kind, shape = type(ints), held_value(x).shape
        if not active and (kind is list or kind is tuple or kind is int):
            try:
                return known(shape, ints) if kind is int else known(shape, *ints)
            except TypeError:
                pass
        return plan(shape, *int_tuple(ints))

    return way


def _to_shape(old: Shape, shape: Shape, strides: Any = None) -> _Way:
    cut = Cut(
        take=lambda whole: _reshape(whole, shape),
        put_back=lambda whole, part: _reshape(part, shape_of(whole)),
        strides=strides or (lambda before: striding.reshaped(before, old, shape)),
        keeps_order=True,
        start=striding.same_start,
    )
    return cut, operator.methodcaller("reshape", shape), shape


def reshaped_view(x: Tensor, shape: Shape) -> Tensor:
    return view_by(x, *_to_shape(held_value(x).shape, shape)[:2])


def resolved_shape(wanted: Shape, current: Shape) -> Shape:
    size = math.prod(current)
    if 0 in wanted and size:
        wanted = tuple(current[i] if each == 0 and i < len(current) else each for i, each in enumerate(wanted))
    shape = wanted
    if -1 in wanted:
        # Beside a size of 0 anything would fit, so the other axes decide: [0, 2, 3] as [0, -1] is [0, 6].
        total = math.prod(filter(None, current)) if 0 in wanted else size
        inferred = total // -math.prod(filter(None, wanted))
        shape = tuple([inferred if each == -1 else each for each in wanted])
    if math.prod(shape) != size or wanted.count(-1) > 1 or any(n < 0 for n in shape):
        raise ValueError(
            f"(InvalidArgument) reshape: the {size} elements of shape {list(current)} do not fit {list(wanted)}."
        )
    return shape


def can_view(x: Tensor, shape: Shape) -> bool:
    """Whether the elements of `x` lie so that they form `shape` without a copy."""
    if (view := view_of(x)) is None or (view.cut.keeps_order and x.is_contiguous()):
        return True
    old, strides = shape_of(x), strides_of(x)
    if strides is None:
        return [n for n in shape if n != 1] == [n for n in old if n != 1]
    return striding.reshaped(strides, old, shape) is not None


def _reshaped(x: Tensor, way: _Way) -> Tensor:
    cut, on_host, shape = way
    return view_by(x, cut, on_host) if view_of(x) is None or can_view(x, shape) else _reshape(x, shape)


@_remembered
def _reshaping(old: Shape, *wanted: int) -> _Way:
    return _to_shape(old, resolved_shape(wanted, old))


@api(method=True, inplace="reshape")
@variadic(1)
def reshape(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if the strides allow.

    Args:
        shape: A list of ints or a 1-D tensor, with at most one -1.
        out: A tensor to write the result to.

    Example:
        >>> paddle.reshape(paddle.ones([2, 3, 4]), [0, -1]).shape
        paddle.Size([2, 12])
    """
    x = as_tensor(x)
    return _reshaped(x, _reshaping(x, shape))


@_remembered
def _flattening(shape: Shape, start_axis: int, stop_axis: int) -> _Way:
    first, last = axis_index(start_axis, len(shape), "flatten"), axis_index(stop_axis, len(shape), "flatten")
    if first > last:
        raise ValueError(f"flatten: start_axis {start_axis} comes after stop_axis {stop_axis}.")
    return _to_shape(shape, (*shape[:first], math.prod(shape[first : last + 1]), *shape[last + 1 :]))


@api(method=True, inplace="reshape")
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None) -> Tensor:
    """Merge the axes from `start_axis` to `stop_axis`, both included.

    Args:
        x: By default all its axes merge, the batch too, unlike in `nn.Flatten`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.flatten(paddle.ones([2, 3, 4]), 1).shape
        paddle.Size([2, 12])
    """
    x = as_tensor(x)
    return _reshaped(x, _flattening(x, (start_axis, stop_axis)))


@api(method=True)
def ravel(input: Tensor) -> Tensor:
    """All the elements along one axis."""
    return flatten(input)


@api(method=True)
def unflatten(x: Tensor, axis: int, shape: Any, name: str | None = None) -> Tensor:
    """Spread `axis` over several of the given `shape`, in which -1 is inferred."""
    old = shape_of(x)
    axis = axis_index(axis, len(old), "unflatten")
    spread = resolved_shape(int_tuple(shape), old[axis : axis + 1])
    return _reshaped(x, _to_shape(old, (*old[:axis], *spread, *old[axis + 1 :])))


@_remembered
def _squeezing(shape: Shape, *given: int) -> _Way:
    axes = [axis_index(each, len(shape), "squeeze") for each in given]
    kept = [i for i, n in enumerate(shape) if (axes and i not in axes) or n != 1]
    return _to_shape(shape, tuple([shape[i] for i in kept]), lambda strides: [strides[i] for i in kept])


@api(method=True, inplace="reshape")
def squeeze(x: Tensor, axis: Any = None, name: str | None = None) -> Tensor:
    """Drop those of the given axes, by default all, that have size 1.

    Args:
        axis: An int or a list; one whose size is not 1 is left alone. The result is a view of `x`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.squeeze(paddle.ones([1, 3, 1]), axis=0).shape
        paddle.Size([3, 1])
    """
    x = as_tensor(x)
    cut, on_host, _ = _squeezing(x, () if axis is None else axis)
    return view_by(x, cut, on_host)


@_remembered
def _unsqueezing(old: Shape, *axes: int) -> _Way:
    shape, added = list(old), []
    for each in axes:
        added.append(axis_index(each, len(shape) + 1, "unsqueeze"))
        shape.insert(added[-1], 1)

    def strides(before: list[Any]) -> list[int]:
        for position in added:
            before.insert(position, None)
        return striding.with_new_axes(before, tuple(shape))

    return _to_shape(old, tuple(shape), strides)


@api(method=True, inplace="reshape")
def unsqueeze(x: Tensor, axis: Any, name: str | None = None) -> Tensor:
    """Insert an axis of size 1 at each given position, one after the other.

    The result is a view: it shares memory with `x`.

    Args:
        axis: An int or a list. -1 adds a last axis.
        out: A tensor to write the result to.

    Example:
        >>> paddle.unsqueeze(paddle.ones([2, 3]), [0, -1]).shape
        paddle.Size([1, 2, 3, 1])
    """
    x = as_tensor(x)
    cut, on_host, _ = _unsqueezing(x, axis)
    return view_by(x, cut, on_host)


def _at_least(rank: int, inputs: tuple[Any, ...]) -> Any:
    if len(inputs) == 1 and isinstance(inputs[0], list | tuple) and inputs[0] and type(inputs[0][0]) is Tensor:
        inputs = tuple(inputs[0])
    results = []
    for x in map(as_tensor, inputs):
        shape = shape_of(x)
        shape = (1,) * (min(rank, 2) - len(shape)) + shape
        shape += (1,) * (rank - len(shape))
        results.append(x if shape == shape_of(x) else reshaped_view(x, shape))
    return results[0] if len(results) == 1 else results


@api(method=True)
def atleast_1d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with a 0-D one made `[1]`; a list if there are several."""
    return _at_least(1, inputs)


@api(method=True)
def atleast_2d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with a vector made `[1, n]`; a list if there are several."""
    return _at_least(2, inputs)


@api(method=True)
def atleast_3d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several."""
    return _at_least(3, inputs)


@op(host=True, saves="nothing")
def _transpose(x: Array, order: Shape) -> Array:
    return x.transpose(order)


@_remembered
def _transposing(shape: Shape, *given: int) -> _Way:
    rank = len(shape)
    order = (*[axis + rank if axis < 0 else axis for axis in given], *range(len(given), rank))
    if sorted(order) != list(range(rank)):
        raise ValueError(f"(InvalidArgument) transpose: {list(given)} must name each of the {rank} axes once.")
    cut = Cut(
        take=lambda whole: _transpose(whole, order),
        put_back=lambda whole, part: _transpose(part, tuple(map(order.index, range(rank)))),
        strides=lambda strides: [strides[axis] for axis in order],
        start=striding.same_start,
    )
    return cut, operator.methodcaller("transpose", order), order


def _transposed_view(x: Tensor, order: Any) -> Tensor:
    cut, on_host, _ = _transposing(x, order)
    return view_by(x, cut, on_host) if flags.get("FLAGS_use_stride_kernel") else cut.take(x)


def _swapped(x: Tensor, first: int, second: int) -> Tensor:
    order = list(range(x.ndim))
    first, second = axis_index(first, x.ndim, "transpose"), axis_index(second, x.ndim, "transpose")
    if order:
        order[first], order[second] = second, first
    return _transposed_view(x, tuple(order))


@api(method=True, inplace="reshape", aliases={"dim0": "perm", "dim1": "name", "axis0": "perm", "axis1": "name"})
def transpose(x: Tensor, perm: Any, name: Any = None) -> Tensor:
    """Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.

    A short `perm` orders the leading axes, and leaves the others where they are.

    Args:
        perm: A list of axes. The result is a view that shares memory with `x`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.transpose(paddle.ones([2, 3, 4]), [2, 0, 1]).shape
        paddle.Size([4, 2, 3])
    """
    x = as_tensor(x)
    if name is not None and not isinstance(name, str):
        return _swapped(x, one_int(perm), one_int(name))
    return _transposed_view(x, perm)


@api(method=True)
@variadic(1)
def permute(input: Tensor, dims: Any) -> Tensor:
    """Axis `i` of the result is axis `dims[i]` of `input`."""
    return transpose(input, dims)


swapaxes = swapdims = transpose
add_method("swapaxes", transpose)
add_method("swapdims", transpose)


def _reversed_axes(x: Tensor) -> Tensor:
    """A view with the axes in reverse order."""
    return _transposed_view(x, tuple(range(x.ndim))[::-1])


@api(method=True, inplace="reshape")
def t(input: Tensor, name: str | None = None) -> Tensor:
    """The transpose of a matrix; a vector or a 0-D tensor stays as it is."""
    if input.ndim > 2:
        raise ValueError(f"t: expected at most 2 axes, got shape {list(input.shape)}; use transpose().")
    return _reversed_axes(input)


@api(method=True)
def matrix_transpose(x: Tensor, name: str | None = None) -> Tensor:
    """Swap the last two axes."""
    if x.ndim < 2:
        raise ValueError(f"matrix_transpose: expected at least 2 axes, got shape {list(x.shape)}.")
    return _swapped(x, -2, -1)


add_method("T", property(stageable(_reversed_axes)))
add_method("mT", property(matrix_transpose))


@api(method=True)
def moveaxis(x: Tensor, source: Any, destination: Any, name: str | None = None) -> Tensor:
    """Move the `source` axes to the positions `destination`; the others keep their order."""
    rank, given = x.ndim, (int_tuple(source), int_tuple(destination))
    if len(given[0]) != len(given[1]) or not all(-rank <= axis < rank for axis in given[0] + given[1]):
        raise AssertionError(f"moveaxis: cannot move axes {source} to {destination} in shape {list(x.shape)}.")
    sources, targets = ([axis % rank for axis in each] for each in given)
    if len(set(sources)) != len(sources) or len(set(targets)) != len(targets):
        raise ValueError(f"moveaxis: an axis is repeated in {source} or {destination}.")
    order = [axis for axis in range(rank) if axis not in sources]
    for target, axis in sorted(zip(targets, sources)):
        order.insert(target, axis)
    return _transposed_view(x, tuple(order))
