"""Copies in which elements are repeated or reordered."""

import math
from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core.access import shape_of
from .._core.dispatch.checks import axis_index, same_dtype
from .._core.dispatch.convert import as_tensor, from_host, int_tuple
from .._core.dispatch.op import Array, Ints, namespace, op
from .._core.dispatch.registry import add_method, api, method
from .._core.ir.value import Shape
from .._core.tensor import Tensor
from ._arguments import variadic
from .gathering import take_unchecked
from .reshaping import flatten

__all__ = [
    "broadcast_shape", "broadcast_shapes", "broadcast_tensors", "broadcast_to", "cartesian_prod", "expand",
    "expand_as", "flip", "meshgrid", "repeat_interleave", "reverse", "roll", "rot90", "tile",
]  # fmt: skip


@op(host=True, work=lambda x, shape: math.prod(shape), saves="nothing")
def _expand(x: Array, shape: Shape) -> Array:
    return namespace(x).broadcast_to(x, shape)


@api(method=True)
@variadic(1)
def expand(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to `shape`, in which -1 keeps an axis's size.

    Args:
        shape: Lines up with the last axes. Only axes of size 1 can grow, and new ones go in front.
        out: A tensor to write the result to.

    Example:
        >>> paddle.expand(paddle.to_tensor([1, 2]), [2, -1]).tolist()
        [[1, 2], [1, 2]]
    """
    x = as_tensor(x)
    old, wanted = shape_of(x), int_tuple(shape)
    added = len(wanted) - len(old)
    sizes = tuple([old[i - added] if n == -1 and i >= added >= 0 else n for i, n in enumerate(wanted)])
    if added < 0 or any(n < 0 for n in sizes) or any(n not in (1, size) for n, size in zip(old, sizes[added:])):
        raise ValueError(f"(InvalidArgument) expand: cannot broadcast shape {list(old)} to {list(wanted)}.")
    return _expand(x, sizes)


@api(method=True)
def broadcast_to(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to `shape`, as `expand` makes.

    Args:
        shape: Lines up with the last axes, and -1 keeps a size. Only axes of size 1 can grow.
        out: A tensor to write the result to.

    Example:
        >>> paddle.broadcast_to(paddle.to_tensor([1, 2]), [2, 2]).tolist()
        [[1, 2], [1, 2]]
    """
    return expand(x, shape)


@api(method=True)
def expand_as(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to the shape of `y`.

    Args:
        y: Only its shape is used. Only axes of `x` of size 1 can grow.
        out: A tensor to write the result to.

    Example:
        >>> paddle.expand_as(paddle.to_tensor([1, 2]), paddle.ones([2, 2])).tolist()
        [[1, 2], [1, 2]]
    """
    return expand(x, shape_of(y))


@method
def broadcast_shapes(*shapes: Any) -> list[int]:
    """The shape that all of `shapes` broadcast to."""
    return list(np.broadcast_shapes(*map(int_tuple, shapes)))


@method
def broadcast_shape(x_shape: Any, y_shape: Any) -> list[int]:
    """The shape that both shapes broadcast to."""
    return broadcast_shapes(x_shape, y_shape)


@api(method=True)
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None) -> list[Tensor]:
    """Copies of the tensors, broadcast to their common shape."""
    shape = jnp.broadcast_shapes(*(shape_of(each) for each in input))
    return [_expand(each, shape) for each in input]


def _tile_on_host(x: Array, times: tuple[int, ...], name: Any) -> Array:
    if len(times) != x.ndim or not x.size:
        return np.tile(x, times)
    for axis, count in enumerate(times):
        if count != 1:
            shape = x.shape
            x = x.reshape(math.prod(shape[:axis]), 1, -1).repeat(count, 1)
            x = x.reshape(*shape[:axis], shape[axis] * count, *shape[axis + 1 :])
    return x


@op(method=True, host=_tile_on_host, work=lambda x, times, name: x.size * math.prod(times), saves="nothing")
def tile(x: Array, repeat_times: Ints, name: str | None = None) -> Array:
    """Whole copies of `x` side by side; `repeat_times` lines up with the last axes.

    Args:
        repeat_times: The number of copies along each axis. More entries than axes add leading axes.
        out: A tensor to write the result to.

    Example:
        >>> paddle.tile(paddle.to_tensor([1, 2]), [2, 2]).tolist()
        [[1, 2, 1, 2], [1, 2, 1, 2]]
    """
    if min(repeat_times, default=0) < 0:
        raise ValueError(f"(InvalidArgument) tile: repeat_times cannot be negative, got {list(repeat_times)}.")
    return namespace(x).tile(x, repeat_times)


@api(method=True)
@variadic(1)
def repeat(input: Tensor, repeats: Any) -> Tensor:
    """The same as `tile`."""
    return tile(input, repeats)


@op(host=True, work=lambda x, count, axis: x.size * count, saves="nothing")
def _repeat_each(x: Array, count: int, axis: int) -> Array:
    return namespace(x).repeat(x, count, axis)


@api(method=True)
def repeat_interleave(
    x: Tensor, repeats: Any, axis: int | None = None, name: str | None = None, *, output_size: int | None = None
) -> Tensor:
    """Each slice along `axis`, or each element, repeated in its place; `repeats` is one count or one for each.

    Args:
        x: Flattened first if there is no `axis`.
        output_size: The expected size along `axis`; it is only checked.
        out: A tensor to write the result to.

    Example:
        >>> paddle.repeat_interleave(paddle.to_tensor([1, 2]), 2).tolist()
        [1, 1, 2, 2]
    """
    x, axis = (flatten(x), 0) if axis is None else (x, axis_index(axis, x.ndim, "repeat_interleave"))
    size, counts = shape_of(x)[axis], int_tuple(repeats)
    if len(counts) not in (1, size) or min(counts, default=0) < 0:
        raise ValueError(f"(InvalidArgument) repeat_interleave: expected 1 or {size} counts >= 0, got {counts}.")
    if len(counts) == 1:
        result = _repeat_each(x, counts[0], axis)
    else:
        result = take_unchecked(x, from_host(np.arange(size).repeat(np.array(counts, int))), axis)
    if output_size not in (None, -1, result.shape[axis]):
        raise ValueError(
            f"(InvalidArgument) repeat_interleave gives {result.shape[axis]} slices, not {output_size}."
        )
    return result


@op(host=True, work=lambda vectors, indexing: math.prod(each.size for each in vectors), saves="nothing")
def _meshgrid(vectors: Sequence[Array], indexing: str) -> Array:
    same_dtype("meshgrid", *vectors)
    if any(each.ndim > 1 for each in vectors):
        raise ValueError(f"(InvalidArgument) meshgrid takes vectors, got {[list(v.shape) for v in vectors]}.")
    return list(namespace(*vectors).meshgrid(*(each.reshape(-1) for each in vectors), indexing=indexing))


@api
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None) -> list[Tensor]:
    """One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.

    Args:
        args: 1-D tensors, or one list of them. Each grid's shape is their lengths in order.
        out: A tensor to write the result to.

    Example:
        >>> rows, columns = paddle.meshgrid(paddle.arange(2), paddle.arange(3))
        >>> rows.tolist()
        [[0, 0, 0], [1, 1, 1]]
    """
    return _meshgrid(args[0] if len(args) == 1 and isinstance(args[0], list | tuple) else args, indexing or "ij")


@op(host=True, work=lambda x, name: math.prod(each.size for each in x))
def cartesian_prod(x: Sequence[Array], name: str | None = None) -> Array:
    """A row for each way to pick one element from each vector."""
    if len(x) == 1:
        return x[0]
    return namespace(*x).stack(_meshgrid.__wrapped__(x, "ij"), -1).reshape(-1, len(x))


@op(method=True, host=True, saves="nothing")
def flip(x: Array, axis: Ints, name: str | None = None) -> Array:
    """Reverse the order along the given axes.

    Args:
        axis: An int or a list of axes of `x`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.flip(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
        [[2, 1], [4, 3]]
    """
    axes = tuple(axis_index(each, x.ndim, "flip") for each in axis)
    return namespace(x).flip(x, axes) if x.ndim else x


reverse = flip
add_method("reverse", flip)


@op(method=True, host=True, saves="nothing")
def rot90(x: Array, k: int = 1, axes: Ints = [0, 1], name: str | None = None) -> Array:  # noqa: B006
    """Turn `k` quarter turns from the first of `axes` towards the second."""
    return namespace(x).rot90(x, k, axes)


def _roll_on_host(x: Array, shifts: Array, axes: Shape | None) -> Array:
    return np.roll(x, tuple(shifts), axes)


@op(host=_roll_on_host, saves="nothing")
def _roll(x: Array, shifts: Array, axes: Shape | None) -> Array:
    return jnp.roll(x, shifts, axes) if x.size else x


@api(method=True)
def roll(x: Tensor, shifts: Any, axis: Any = None, name: str | None = None) -> Tensor:
    """Shift along each axis, wrapping around; without `axis`, shift the flattened elements.

    Args:
        shifts: An int, or one for each axis. Positive ones move elements toward the end.
        axis: An int or a list of axes of `x`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.roll(paddle.arange(4), 1).tolist()
        [3, 0, 1, 2]
    """
    amounts = shifts if isinstance(shifts, Tensor) else from_host(np.array(int_tuple(shifts), np.int64))
    axes = () if axis is None else tuple(axis_index(each, x.ndim, "roll") for each in int_tuple(axis))
    if amounts.size != (len(axes) or 1):
        raise ValueError(f"(InvalidArgument) roll: expected {len(axes) or 1} shifts, got {amounts.size}.")
    return _roll(x, amounts if amounts.ndim == 1 else flatten(amounts), axes if axes and x.ndim else None)
