"""Joining tensors along an axis, and cutting them apart again."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from jax import lax

from .._core.access import shape_of
from .._core.dispatch.checks import axis_index, same_dtype
from .._core.dispatch.convert import as_tensor, int_tuple
from .._core.dispatch.indexing import basic_view, getitem
from .._core.dispatch.mutation import as_strided_view
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api, method
from .._core.ir import striding
from .._core.ir.value import Shape
from .._core.tensor import Tensor
from ._arguments import one_int, paddles_only
from .reshaping import atleast_1d, atleast_2d, atleast_3d, reshape

__all__ = [
    "cat", "chunk", "column_stack", "concat", "concatenate", "dsplit", "dstack", "hsplit", "hstack", "row_stack",
    "split", "stack", "tensor_split", "unbind", "unstack", "vsplit", "vstack",
]  # fmt: skip


@op(host=lambda x, axis: np.concatenate(x, axis, casting="no"), saves="nothing")
def _concat(x: Sequence[Array], axis: int) -> Array:
    same_dtype("concat", *x)
    return namespace(x[0]).concatenate(x, axis_index(axis, x[0].ndim, "concat"))


def _stack_on_host(x: Sequence[Array], axis: int) -> Array:
    shape, dtype = x[0].shape, x[0].dtype
    if not -len(shape) - 1 <= axis <= len(shape) or any(each.shape != shape for each in x):
        return NotImplemented
    index = (slice(None),) * (axis % (len(shape) + 1)) + (None,)
    return np.concatenate([each[index] for each in x], axis, dtype=dtype, casting="no")


@op(host=_stack_on_host, saves="nothing")
def _stack(x: Sequence[Array], axis: int) -> Array:
    same_dtype("stack", *x)
    if any(each.shape != x[0].shape for each in x):
        raise ValueError(
            f"(InvalidArgument) stack: the shapes must agree, got {[list(each.shape) for each in x]}."
        )
    return namespace(x[0]).stack(x, axis_index(axis, x[0].ndim + 1, "stack"))


def _some(name: str, x: Any) -> Any:
    if not isinstance(x, (list, tuple)) or not x:
        raise ValueError(f"(InvalidArgument) {name} takes a non-empty list of Tensors, got {type(x).__name__}.")
    return x


@api(method=True)
def concat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None) -> Tensor:
    """Join tensors of one dtype along an existing axis.

    Args:
        x: A list or tuple of tensors whose other axes agree.
        axis: The axis that grows.
        out: A tensor to write the result to.

    Example:
        >>> paddle.concat([paddle.to_tensor([1, 2]), paddle.to_tensor([3])]).tolist()
        [1, 2, 3]
    """
    return _concat(_some("concat", x), one_int(axis))


cat = concatenate = concat


@api(method=True)
def stack(x: Sequence[Tensor], axis: int = 0, name: str | None = None) -> Tensor:
    """Join tensors of one shape and dtype along a new axis.

    Args:
        x: A list or tuple of tensors.
        axis: The new axis's position in the result.
        out: A tensor to write the result to.

    Example:
        >>> paddle.stack([paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])], axis=1).tolist()
        [[1, 3], [2, 4]]
    """
    return _stack(_some("stack", x), one_int(axis))


@api
def hstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along axis 1, or vectors end to end."""
    parts = [atleast_1d(each) for each in _some("hstack", x)]
    return _concat(parts, int(parts[0].ndim > 1))


@api
def vstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along axis 0, with vectors as rows."""
    return _concat([atleast_2d(each) for each in _some("vstack", x)], 0)


row_stack = vstack


@api
def dstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along axis 2, after `atleast_3d`."""
    return _concat([atleast_3d(each) for each in _some("dstack", x)], 2)


@api
def column_stack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along axis 1, with vectors as columns."""
    return _concat([each if each.ndim > 1 else reshape(each, [-1, 1]) for each in _some("column_stack", x)], 1)


def _along(axis: int, item: Any) -> tuple[Any, ...]:
    return (slice(None),) * axis + (item,)


def _split_on_host(x: Array, sizes: Shape, axis: int) -> Array:
    return [x[_along(axis, slice(end - size, end))] for size, end in zip(sizes, itertools.accumulate(sizes))]


@op(host=_split_on_host, saves="nothing")
def _split(x: Array, sizes: Shape, axis: int) -> Array:
    return list(lax.split(x, sizes, axis))


def _split_axis(name: str, x: Tensor, axis: Any) -> tuple[int, int]:
    """The axis counted from the front, and its size."""
    shape = shape_of(x)
    if not shape:
        raise ValueError(f"(InvalidArgument) {name}: a 0-D Tensor has no axis to cut.")
    axis = axis_index(one_int(axis), len(shape), name)
    return axis, shape[axis]


@paddles_only
def split(x: Tensor, num_or_sections: Any, axis: Any = 0, name: str | None = None) -> list[Tensor]:
    """Copies of a number of equal parts, or of parts with the given sizes, of which one may be -1.

    Args:
        num_or_sections: An int is the number of parts, not their size as in PyTorch, and must divide the axis.
        axis: The axis of `x` to cut.
        out: A tensor to write the result to.

    Example:
        >>> [part.tolist() for part in paddle.split(paddle.arange(5), [2, -1])]
        [[0, 1], [2, 3, 4]]
    """
    x = as_tensor(x)
    axis, size = _split_axis("split", x, axis)
    if isinstance(num_or_sections, int) or getattr(num_or_sections, "ndim", None) == 0:
        count = int(num_or_sections)
        if count <= 0 or size % count:
            raise ValueError(f"(InvalidArgument) split: axis {axis} of size {size} has no {count} equal parts.")
        return _split(x, (size // count,) * count, axis)
    given = int_tuple(num_or_sections)
    sizes = tuple([size - sum(given) - 1 if each == -1 else each for each in given])
    if sum(sizes) != size or given.count(-1) > 1 or min(sizes, default=-1) < 0:
        raise ValueError(f"(InvalidArgument) split: sizes {list(given)} do not fit axis {axis} of size {size}.")
    return _split(x, sizes, axis)


@api(method=True)
def chunk(x: Tensor, chunks: int, axis: Any = 0, name: str | None = None) -> list[Tensor]:
    """Copies of `chunks` equal parts.

    Args:
        chunks: Must divide the axis's size, unlike in PyTorch.
        axis: The axis of `x` to cut.
        out: A tensor to write the result to.

    Example:
        >>> [part.tolist() for part in paddle.chunk(paddle.arange(4), 2)]
        [[0, 1], [2, 3]]
    """
    return split(x, chunks, axis)


@method
@api
def split_with_sizes(self: Tensor, split_sizes: Any, dim: int = 0) -> tuple[Tensor, ...]:
    """Views of parts with the given sizes."""
    (axis, size), sizes = _split_axis("split_with_sizes", self, dim), int_tuple(split_sizes)
    if sum(sizes) != size or min(sizes, default=0) < 0:
        raise ValueError(f"split_with_sizes: sizes {list(sizes)} do not fit axis {axis} of size {size}.")
    ends = itertools.pairwise(itertools.accumulate(sizes, initial=0))
    return tuple(getitem(self, _along(axis, slice(*each))) for each in ends)


@api(method=True)
def tensor_split(x: Tensor, num_or_indices: Any, axis: int = 0, name: str | None = None) -> list[Tensor]:
    """Copies of a number of parts, the first ones longer by one if need be, or views between indices."""
    axis, size = _split_axis("tensor_split", x, axis)
    if isinstance(num_or_indices, int):
        if num_or_indices <= 0:
            raise ValueError(f"tensor_split: the number of parts must be positive, got {num_or_indices}.")
        each, longer = divmod(size, num_or_indices)
        return _split(x, (each + 1,) * longer + (each,) * (num_or_indices - longer), axis)
    ends = itertools.pairwise([0, *int_tuple(num_or_indices), size])
    return [getitem(x, _along(axis, slice(*each))) for each in ends]


@api(method=True)
def hsplit(x: Tensor, num_or_indices: Any, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along axis 1, or along a vector."""
    return tensor_split(x, num_or_indices, int(x.ndim > 1))


@api(method=True)
def vsplit(x: Tensor, num_or_indices: Any, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along axis 0 of a tensor with at least two."""
    if x.ndim < 2:
        raise ValueError(f"vsplit: expected at least 2 axes, got shape {list(x.shape)}.")
    return tensor_split(x, num_or_indices, 0)


@api(method=True)
def dsplit(x: Tensor, num_or_indices: Any, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along axis 2."""
    return tensor_split(x, num_or_indices, 2)


@op(host=lambda x, axis: [x[_along(axis, i)] for i in range(x.shape[axis])], saves="nothing")
def _unstack(x: Array, axis: int) -> Array:
    return [part.squeeze(axis) for part in lax.split(x, (1,) * x.shape[axis], axis)]


@api(method=True)
def unstack(x: Tensor, axis: int = 0, num: int | None = None) -> list[Tensor]:
    """Copies of the slices along `axis`, without that axis."""
    axis, size = _split_axis("unstack", x, axis)
    if num not in (None, size):
        raise ValueError(f"(InvalidArgument) unstack: num is {num}, but axis {axis} has size {size}.")
    return _unstack(x, axis) if size else []


def _slice_view(x: Tensor, part: Tensor, index: tuple[Any, ...]) -> Tensor:
    whole, shape = shape_of(x), shape_of(part)
    return as_strided_view(
        x,
        part,
        lambda whole: basic_view(whole, index, always=True),
        strides=lambda old: striding.indexed(old, index, shape),
        start=lambda old: striding.first_indexed(old, index, whole),
    )


@api(method=True)
def unbind(input: Tensor, axis: int = 0) -> list[Tensor]:
    """Views of the slices along `axis`, without that axis."""
    axis, _ = _split_axis("unbind", input, axis)
    return [_slice_view(input, part, _along(axis, i)) for i, part in enumerate(unstack(input, axis))]
