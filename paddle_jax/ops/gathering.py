"""Reading elements at positions given by a tensor. A position out of range raises; it is never clamped."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import array_of, dtype_of, shape_of, value_of
from .._core.base.errors import DtypeError
from .._core.dispatch.checks import axis_index, guard, in_bounds, same_dtype
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import add_method, api, delivered
from .._core.ir.value import Shape
from .._core.tensor import Tensor
from ._arguments import axis_may_lead, one_int
from .reshaping import flatten

__all__ = [
    "combinations", "gather", "gather_nd", "index_sample", "index_select", "masked_select", "multiplex",
    "shard_index", "take", "take_along_axis", "take_along_dim",
]  # fmt: skip


@op(host=True, work=lambda x, index, axis: x.size // (x.shape[axis] or 1) * index.size, saves="nothing")
def _take(x: Array, index: Array, axis: int) -> Array:
    return x.take(index, axis) if type(x) is np.ndarray else x[(slice(None),) * axis + (index,)]


take_unchecked = _take


def slice_positions(name: str, x: Tensor, index: Any, axis: int, error: type[Exception]) -> Tensor:
    """`index` as a checked vector, or 0-D tensor, of positions along `axis`. A column counts as a vector."""
    index, shape = as_tensor(index), shape_of(x)
    given = shape_of(index)
    if not shape or given[1:] not in ((), (1,)):
        raise ValueError(
            f"(InvalidArgument) {name}: an index of shape {list(given)} cannot pick slices of shape "
            f"{list(shape)}; it must be 0-D, [n] or [n, 1]."
        )
    index = flatten(index) if len(given) == 2 else index
    return in_bounds(index, -shape[axis], shape[axis], f"The index of {name}", error)


@api(method=True)
@axis_may_lead
def gather(
    x: Tensor,
    index: Any,
    axis: Any = None,
    name: str | None = None,
    out: Tensor | None = None,
    *,
    dim: int | None = None,
) -> Tensor:
    """The slices along `axis` at `index`. `gather(x, dim, index)` is PyTorch's form: see `take_along_axis`.

    Args:
        index: A 1-D integer tensor. Its length replaces that axis of `x`.
        axis: 0 by default.
        out: A tensor to write the result to.

    Example:
        >>> paddle.gather(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 0])).tolist()
        [[3, 4], [1, 2]]
    """
    if isinstance(index, int):
        dim, index = index, axis
    if dim is not None:
        return delivered(take_along_axis(x, index, dim, broadcast=False), out)
    x, axis = as_tensor(x), 0 if axis is None else one_int(axis)
    if not -x.ndim <= axis < x.ndim:
        raise IndexError(f"(OutOfRange) gather: shape {list(x.shape)} has no axis {axis}.")
    return delivered(_take(x, slice_positions("gather", x, index, axis, IndexError), axis % x.ndim), out)


@api(method=True)
@axis_may_lead
def index_select(x: Tensor, index: Any, axis: Any = 0, name: str | None = None) -> Tensor:
    """The slices along `axis` at `index`. The two may be given in either order.

    Args:
        index: A 1-D integer tensor; positions may repeat. Its length replaces that axis of `x`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.index_select(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([1, 1, 0]), axis=1).tolist()
        [[2, 2, 1], [4, 4, 3]]
    """
    if isinstance(index, int):
        index, axis = axis, index
    axis = axis_index(one_int(axis), x.ndim, "index_select")
    index = slice_positions("index_select", x, index, axis, ValueError)
    return _take(x, index if index.ndim else flatten(index), axis)


@op(host=True)
def _coordinate_extremes(index: Array) -> Array:
    """The smallest coordinates, and the complements of the largest."""
    rows = index.reshape(-1, index.shape[-1]).astype(dtypes.INT64)
    return namespace(index).stack([rows.min(0), ~rows.max(0)])


def coordinates(name: str, index: Any, shape: Shape, error: type[Exception]) -> Tensor:
    """`index`, checked: its last axis holds coordinates into the leading axes of `shape`."""
    index = as_tensor(index)
    value = value_of(index)
    if value.dtype not in dtypes.INTEGERS or not value.shape or value.shape[-1] > len(shape):
        raise ValueError(
            f"(InvalidArgument) {name}: the index must be integers with a last axis of at most {len(shape)}, got "
            f"{value.dtype.name} of shape {list(value.shape)}."
        )

    def diagnose(extremes: np.ndarray) -> Exception | None:
        for axis, (low, high, size) in enumerate(zip(extremes[0], ~extremes[1], shape)):
            if low < -size or high >= size:
                found = high if high >= size else low
                return error(f"(OutOfRange) {name}: index {found} is outside axis {axis} of size {size}.")
        return None

    least = [-size for size in shape[: value.shape[-1]]]
    return guard(index, _coordinate_extremes(index), diagnose, least) if index.size else index


def by_axis(index: Array) -> tuple[Array, ...]:
    """Coordinates along the last axis, as NumPy indexes with them."""
    return tuple(index[..., axis] for axis in range(index.shape[-1]))


@op(host=True, work=lambda x, index: index.size * math.prod(x.shape[index.shape[-1] :]), saves="nothing")
def _gather_nd(x: Array, index: Array) -> Array:
    return x[by_axis(index)] if index.shape[-1] else namespace(x).broadcast_to(x, index.shape[:-1] + x.shape)


@api(method=True)
def gather_nd(x: Tensor, index: Any, name: str | None = None) -> Tensor:
    """`x[i, j, ...]` for each list of coordinates along the last axis of `index`.

    Args:
        index: Integers `[..., k]`. The result's shape is `index.shape[:-1] + x.shape[k:]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.gather_nd(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[0, 1], [1, 0]])).tolist()
        [2, 3]
    """
    return _gather_nd(x, coordinates("gather_nd", index, shape_of(x), ValueError))


@op(host=True, work=lambda x, index, axis, broadcast: index.size, saves="nothing")
def _take_along(x: Array, index: Array, axis: int, broadcast: bool) -> Array:
    if not broadcast:
        x = x[tuple(slice(None if i == axis else size) for i, size in enumerate(index.shape))]
    return namespace(x).take_along_axis(x, index, axis) if x.ndim else x


def positions_along(name: str, x: Tensor, index: Any, axis: int, broadcast: bool) -> tuple[Tensor, int]:
    """A checked index with one position along `axis` for each element, and that axis counted from the front."""
    index = as_tensor(index)
    shape, given = shape_of(x), shape_of(index)
    if len(shape) != len(given):
        raise ValueError(f"{name}: the index must have {len(shape)} axes like the input, got {list(given)}.")
    axis = axis_index(axis, len(shape), name)
    if not broadcast and any(n > size for i, (n, size) in enumerate(zip(given, shape)) if i != axis):
        raise RuntimeError(f"{name}: the index {list(given)} exceeds the input {list(shape)} off axis {axis}.")
    size = shape[axis] if shape else 1
    return in_bounds(index, -size, size, f"The index of {name}"), axis


@api(method=True)
def take_along_axis(arr: Tensor, indices: Tensor, axis: int, broadcast: bool = True) -> Tensor:
    """For each element of `indices`, that of `arr` at the same place but for its position along `axis`.

    The other axes broadcast; without `broadcast`, `indices` covers the leading corner of `arr`.

    Args:
        indices: Integers with as many axes as `arr`, such as `argsort` gives.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> paddle.take_along_axis(x, paddle.to_tensor([[1], [0]]), axis=1).tolist()
        [[2], [3]]
    """
    return _take_along(arr, *positions_along("take_along_axis", arr, indices, axis, broadcast), broadcast)


take_along_dim = take_along_axis
add_method("take_along_dim", take_along_axis)


@api(method=True)
def index_sample(x: Tensor, index: Tensor) -> Tensor:
    """`x[i, index[i, j]]` for matrices with the same number of rows.

    Args:
        x, index: `[rows, n]`, and integers `[rows, k]` in `[0, n)`. The result is `[rows, k]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.index_sample(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[1], [0]])).tolist()
        [[2], [3]]
    """
    if x.ndim != 2 or index.ndim != 2 or x.shape[0] != index.shape[0]:
        raise ValueError(
            f"(InvalidArgument) index_sample takes matrices with equal numbers of rows, got {list(x.shape)} and "
            f"{list(index.shape)}."
        )
    return _take_along(x, in_bounds(index, 0, x.shape[1], "The index of index_sample", ValueError), 1, True)


@op(host=True, work=lambda x, index, mode: index.size, saves="nothing")
def _take_flat(x: Array, index: Array, mode: str) -> Array:
    return x.reshape(-1).take(index, mode=mode)


@api(method=True)
def take(x: Tensor, index: Tensor, mode: str = "raise", name: str | None = None) -> Tensor:
    """Elements of the flattened `x`. A position out of range will "raise", "wrap" around or "clip"."""
    if mode not in ("raise", "wrap", "clip"):
        raise ValueError(f"take: mode must be 'raise', 'wrap' or 'clip', got {mode!r}.")
    if not isinstance(index, Tensor) or dtype_of(index) not in dtypes.INTEGERS:
        raise TypeError("take: index must be an int32 or int64 Tensor.")
    if mode == "raise":
        index = in_bounds(index, -x.size, x.size, "The index of take", ValueError)
    return _take_flat(x, index, "clip" if mode == "clip" else "wrap")


@api(method=True)
def masked_select(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements where `mask` is true, as a vector; the two broadcast."""
    x, chosen = as_tensor(x), array_of(as_tensor(mask))
    if chosen.dtype != dtypes.BOOL:
        raise DtypeError(f"(InvalidArgument) masked_select: the mask must be bool, got {chosen.dtype.name}.")
    if chosen.shape == shape_of(x):
        return _take_flat(x, from_host(np.flatnonzero(chosen)), "clip")
    positions, chosen = np.broadcast_arrays(np.arange(x.size).reshape(shape_of(x)), chosen)
    return _take_flat(x, from_host(positions[chosen]), "clip")


@op(saves="nothing")
def _multiplex(inputs: Sequence[Array], index: Array) -> Array:
    same_dtype("multiplex", *inputs)
    return jnp.stack(inputs)[index.reshape(-1), jnp.arange(inputs[0].shape[0])]


@api(method=True)
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is row `i` of `inputs[index[i]]`."""
    return _multiplex(inputs, in_bounds(index, 0, len(inputs), "The index of multiplex", ValueError))


@api(method=True)
def combinations(x: Tensor, r: int = 2, with_replacement: bool = False, name: str | None = None) -> Tensor:
    """A row for each choice of `r` elements of a vector, in order."""
    if x.ndim != 1:
        raise TypeError(f"combinations takes a vector, got shape {list(x.shape)}.")
    choose: Any = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    picks = np.array(list(choose(range(x.size), r)), np.int64)
    return _take(x, from_host(picks.reshape((-1, r) if r else 0)), 0)


@op(host=True)
def _shard_index(index: Array, size: int, shard: int, ignore: int) -> Array:
    return namespace(index).where(index // size == shard, index % size, ignore).astype(index.dtype)


@api(method=True)
def shard_index(input: Tensor, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1) -> Tensor:
    """Positions within shard `shard_id` of `range(index_num)`, and `ignore_value` for those of other shards."""
    if not 0 <= shard_id < nshards:
        raise ValueError(f"shard_index: shard_id must be in [0, {nshards}), got {shard_id}.")
    index = in_bounds(input, 0, index_num, "The input of shard_index", ValueError)
    return _shard_index(index, -(-index_num // nshards), shard_id, ignore_value)
