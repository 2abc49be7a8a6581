"""Copies of a tensor with values written at given positions. On the CPU, the last of repeated positions wins."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.access import array_of, dtype_of, held_value, shape_of
from .._core.dispatch import patches
from .._core.dispatch.checks import axis_index, in_bounds, require, same_dtype
from .._core.dispatch.convert import as_tensor, from_host, int_tuple
from .._core.dispatch.indexing import changed_at, rows_on_host
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import IN_PLACE, api, delivered
from .._core.tensor import Tensor
from ._arguments import axis_may_lead, one_int
from .creation import filled, zeros
from .gathering import by_axis, coordinates, positions_along, slice_positions
from .reshaping import flatten
from .tiling import expand

__all__ = [
    "index_add", "index_fill", "index_put", "masked_scatter", "put_along_axis", "scatter",
    "scatter_add", "scatter_nd", "scatter_nd_add", "scatter_reduce",
]  # fmt: skip

_UFUNCS = {"add": np.add, "multiply": np.multiply, "max": np.maximum, "min": np.minimum}
_REDUCTIONS = {
    "assign": "set", "add": "add", "mul": "multiply", "multiply": "multiply", "mean": "mean", "amax": "max",
    "amin": "min",
}  # fmt: skip


def _updated(x: Array, index: Any, values: Array, how: str) -> Array:
    """`x.at[index].<how>(values)`, on NumPy too."""
    if type(x) is not np.ndarray:
        return getattr(x.at[index], how)(values)
    result = x.copy()
    if how == "set":
        result[index] = values
    else:
        _UFUNCS[how].at(result, index, values)
    return result


def _overwritten(x: Array, index: Any, values: Array) -> Array:
    """`set`, where every write to a repeated position gets that position's gradient, as in Paddle."""
    if type(x) is np.ndarray:
        return _updated(x, index, values, "set")
    return x.at[index].set(values, unique_indices=True)


def _at(
    x: Tensor,
    picks: Sequence[Tensor],
    axis: int,
    values: Any,
    change: Callable[[Tensor, Sequence[Tensor]], Tensor],
) -> Tensor:
    """`change(x, picks)`, which for a few places of a large tensor sees only those."""
    x, values = as_tensor(x), as_tensor(values)
    changed = changed_at(x, picks, axis, values, lambda part, among: change(part, [among]))
    return change(x, picks) if changed is None else changed


def _check_values(name: str, x: Array, values: Array, shape: Sequence[int]) -> None:
    same_dtype(name, x, values)
    if values.shape != tuple(shape):
        raise ValueError(
            f"(InvalidArgument) {name}: the values must have shape {list(shape)}, got {list(values.shape)}."
        )


def _as_values(values: Any, like: Tensor) -> Tensor:
    """A number or list in the dtype of `like`; a tensor as it is."""
    if isinstance(values, Tensor):
        return values
    return filled((), values, dtype_of(like)) if np.isscalar(values) else as_tensor(values).astype(like.dtype)


@op(host=True, saves="nothing")
def _scatter(x: Array, index: Array, updates: Array, overwrite: bool) -> Array:
    if index.ndim and updates.ndim:
        updates = updates[: index.shape[0]]
    _check_values("scatter", x, updates, index.shape + x.shape[1:])
    if overwrite:
        return _overwritten(x, index, updates)
    return _updated(_updated(x, index, x.dtype.type(0), "set"), index, updates, "add")


def _scatter_along(
    x: Tensor, dim: int, index: Tensor, src: Any = None, reduce: str | None = None, out: Tensor | None = None,
    value: Any = None,
) -> Tensor:  # fmt: skip
    values = value if src is None else src
    return delivered(put_along_axis(x, index, values, dim, reduce or "assign", broadcast=False), out)


def _or_along_an_axis(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    @functools.wraps(function)
    def choosing(*args: Any, **kwargs: Any) -> Tensor:
        has_axis = "dim" in kwargs or (len(args) > 1 and isinstance(args[1], int))
        return (_scatter_along if has_axis else function)(*args, **kwargs)

    return choosing


@api(method=True, inplace=True)
@_or_along_an_axis
def scatter(
    x: Tensor, index: Any, updates: Any, overwrite: bool = True, name: str | None = None, out: Tensor | None = None
) -> Tensor:
    """Replace the rows at `index` by `updates`; without `overwrite`, by the sum of all updates for that row.

    `scatter(x, dim, index, src, reduce)` is PyTorch's form: `put_along_axis` without broadcasting.

    Args:
        x: Left as it is; `scatter_` writes in place.
        index: A 1-D integer tensor of rows.
        updates: `[len(index), *x.shape[1:]]`.
        out: A tensor to write the result to.

    Example:
        >>> x, updates = paddle.to_tensor([9, 9, 9]), paddle.to_tensor([1, 2])
        >>> paddle.scatter(x, paddle.to_tensor([0, 0]), updates, overwrite=False).tolist()
        [3, 9, 9]
    """
    rows = slice_positions("scatter", x, index, 0, IndexError)
    result = _at(x, [rows], 0, updates, lambda x, rows: _scatter(x, *rows, updates, bool(overwrite)))
    return delivered(result, out)


def _overwrite_rows(x: Tensor, index: Any = None, updates: Any = None, *options: Any, **named: Any) -> bool:
    rows = rows_on_host(index)
    if rows is None or options or named or rows.ndim != 1 or not isinstance(updates, Tensor):
        return False
    fits = shape_of(updates) == rows.shape + shape_of(x)[1:] and dtype_of(updates) == dtype_of(x)
    return fits and patches.overwrite(x, rows, updates)


vars(IN_PLACE["scatter_"])["directly"] = _overwrite_rows


@op(host=True, saves="nothing")
def _scatter_nd_add(x: Array, index: Array, updates: Array) -> Array:
    _check_values("scatter_nd_add", x, updates, index.shape[:-1] + x.shape[index.shape[-1] :])
    if not index.shape[-1]:
        return x + updates.sum(tuple(range(index.ndim - 1)), x.dtype)
    return _updated(x, by_axis(index), updates, "add")


@api(method=True)
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None) -> Tensor:
    """Add `updates` at the coordinates along the last axis of `index`."""
    return _scatter_nd_add(x, coordinates("scatter_nd_add", index, shape_of(x), IndexError), updates)


@api(method=True)
def scatter_nd(index: Tensor, updates: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`scatter_nd_add` into zeros of the given shape."""
    return scatter_nd_add(zeros(int_tuple(shape), updates.dtype), index, updates)


def _multiplied_in_turn(x: Array, index: list[Array], values: Array, axis: int) -> Array:
    """JAX differentiates a scattered product only if no position repeats, as none does within one slice."""

    def step(product: Array, one_slice: Any) -> tuple[Array, None]:
        return product.at[tuple(one_slice[1:])].multiply(one_slice[0], unique_indices=True), None

    return lax.scan(step, x, [jnp.moveaxis(each, axis, 0) for each in jnp.broadcast_arrays(values, *index)])[0]


def _neutral(how: str, dtype: np.dtype) -> Any:
    if how in ("max", "min"):
        low, high = (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else (-np.inf, np.inf)
        return dtype.type(low if how == "max" else high)
    return dtype.type(how == "multiply")


@op(host=True)
def _put_along(x: Array, positions: Array, values: Array, axis: int, how: str, include_self: bool) -> Array:
    same_dtype("put_along_axis", x, values)
    xp = namespace(x)
    if not x.ndim:
        one = [each.reshape(1) for each in (x, positions, values)]
        return _put_along.__wrapped__(*one, 0, how, include_self).reshape(())
    values = xp.broadcast_to(values, positions.shape)
    index = list(xp.ix_(*map(xp.arange, positions.shape)))
    index[axis] = positions
    where = tuple(index)
    if how != "set" and not include_self:
        x = _updated(x, where, _neutral(how, x.dtype), "set")
    if how == "multiply" and xp is jnp:
        return _multiplied_in_turn(x, index, values, axis)
    if how != "mean":
        return _updated(x, where, values, how)
    counts = xp.maximum(_updated(xp.full(x.shape, int(include_self), np.int32), where, 1, "add"), 1).astype(
        x.dtype
    )
    total = _updated(x, where, values, "add")
    return total // counts if x.dtype.kind in "iu" else total / counts


@api(method=True, inplace=True)
def put_along_axis(
    arr: Tensor, indices: Tensor, values: Any, axis: int, reduce: str = "assign", include_self: bool = True,
    broadcast: bool = True,
) -> Tensor:  # fmt: skip
    """Write `values` where `take_along_axis` would read, or combine them there.

    `reduce` is "assign", "add", "mul", "mean", "amax" or "amin"; `include_self` counts the old value in.
    As in Paddle, `indices` is not broadcast if it is longer than `arr` along `axis`.

    Args:
        arr: Left as it is; `put_along_axis_` writes in place.
        indices: Integers with as many axes as `arr`.
        values: A number, or a tensor that broadcasts to `indices`.
        broadcast: Whether `indices` is stretched over the other axes of `arr`.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> paddle.put_along_axis(x, paddle.to_tensor([[1], [0]]), 0, axis=1).tolist()
        [[1, 0], [0, 4]]
    """
    if reduce not in _REDUCTIONS:
        raise ValueError(f"(InvalidArgument) `reduce` must be one of {list(_REDUCTIONS)}, got {reduce!r}.")
    indices, axis = positions_along("put_along_axis", arr, indices, axis, broadcast=False)
    values, shape, given = _as_values(values, arr), shape_of(arr), shape_of(indices)
    if broadcast and shape and given[axis] <= shape[axis]:
        wanted = (*shape[:axis], given[axis], *shape[axis + 1 :])
        indices = indices if wanted == given else expand(indices, wanted)
    elif not broadcast and values.ndim and shape_of(values) != given:
        if values.ndim != len(given) or any(size < n for size, n in zip(values.shape, given)):
            problem = RuntimeError if values.ndim == len(given) else ValueError
            raise problem(f"Values of shape {list(values.shape)} do not cover indices of shape {list(given)}.")
        values = values[tuple(map(slice, given))]
    options = _REDUCTIONS[reduce], bool(include_self)

    def change(part: Tensor, among: Tensor) -> Tensor:
        spread = values if values.shape == among.shape else expand(values, shape_of(among))
        return _put_along(part, flatten(among), flatten(spread), 0, *options)

    if patches.suits(arr, values, indices) and indices.size < arr.size:
        picks = list(map(from_host, np.indices(shape_of(indices), sparse=True)))
        if (
            changed := changed_at(arr, [*picks[:axis], indices, *picks[axis + 1 :]], 0, values, change)
        ) is not None:
            return changed
    return _put_along(arr, indices, values, axis, *options)


@api(method=True, inplace=True)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """`put_along_axis` that adds, without broadcasting."""
    return put_along_axis(input, index, src, dim, "add", broadcast=False)


@api(method=True)
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """`put_along_axis` without broadcasting; `reduce` is "sum", "prod", "mean", "amax" or "amin"."""
    how = {"sum": "add", "prod": "mul"}.get(reduce, reduce)
    return put_along_axis(input, index, src, dim, how, include_self, broadcast=False)


@op(host=True, saves="nothing")
def _index_add(x: Array, index: Array, value: Array, axis: int, alpha: Scalar) -> Array:
    _check_values("index_add", x, value, (*x.shape[:axis], index.size, *x.shape[axis + 1 :]))
    return _updated(x, (slice(None),) * axis + (index.reshape(-1),), (value * alpha).astype(x.dtype), "add")


@api(method=True, inplace=True)
@axis_may_lead
def index_add(x: Tensor, index: Any, axis: Any, value: Tensor, alpha: Any = 1, name: str | None = None) -> Tensor:
    """Add `alpha * value` to the slices along `axis` at `index`; those two go in either order."""
    if isinstance(index, int):
        index, axis = axis, index
    axis = axis_index(one_int(axis), x.ndim, "index_add")
    index = slice_positions("index_add", x, index, axis, ValueError)
    if isinstance(alpha, Tensor):
        return _index_add(x, index, value, axis, alpha)
    return _at(x, [index], axis, value, lambda x, index: _index_add(x, *index, value, axis, alpha))


@op(host=True, saves="nothing")
def _index_fill(x: Array, index: Array, value: Array, axis: int) -> Array:
    return _updated(x, (slice(None),) * axis + (index,), value.reshape(()).astype(x.dtype), "set")


@api(method=True, inplace=True)
@axis_may_lead
def index_fill(x: Tensor, index: Any, axis: Any, value: Any, name: str | None = None) -> Tensor:
    """Set the slices along `axis` at `index` to the number `value`."""
    if isinstance(index, int):
        index, axis = axis, index
    axis = axis_index(one_int(axis), x.ndim, "index_fill")
    index, value = slice_positions("index_fill", x, index, axis, IndexError), _as_values(value, x)
    return _at(x, [index], axis, value, lambda x, index: _index_fill(x, *index, value, axis))


@op(host=True, saves="nothing")
def _index_put(x: Array, indices: Sequence[Array], value: Array, accumulate: bool) -> Array:
    same_dtype("index_put", x, value)
    return _updated(x, tuple(indices), value, "add") if accumulate else _overwritten(x, tuple(indices), value)


@api(method=True, inplace=True)
def index_put(
    x: Tensor, indices: Sequence[Tensor], value: Any, accumulate: bool = False, name: str | None = None
) -> Tensor:
    """`x[indices] = value` on a copy, for integer and boolean index tensors; `accumulate` adds instead."""
    shape = shape_of(x)
    picks: list[Tensor] = []
    for index in map(as_tensor, [indices] if isinstance(indices, Tensor) else indices):
        sizes, is_mask = shape[len(picks) :], dtype_of(index) == dtypes.BOOL
        if not sizes or (is_mask and shape_of(index) != sizes[: index.ndim]):
            raise ValueError(f"(InvalidArgument) index_put: the indices do not fit shape {list(shape)}.")
        if is_mask:
            picks += map(from_host, array_of(index).nonzero())
        else:
            picks.append(in_bounds(index, -sizes[0], sizes[0], f"The index for axis {len(picks)}"))
    value = _as_values(value, x)
    return _at(x, picks, 0, value, lambda x, picks: _index_put(x, picks, value, bool(accumulate)))


def _overwrite_places(x: Tensor, indices: Any = None, value: Any = None, *options: Any, **named: Any) -> bool:
    if options or named or not isinstance(indices, (list, tuple)) or not isinstance(value, Tensor):
        return False
    picks = tuple(map(rows_on_host, indices))
    fits = (
        bool(picks) and all(each is not None for each in picks) and held_value(value).dtype == held_value(x).dtype
    )
    return fits and patches.overwrite(x, picks, value)


vars(IN_PLACE["index_put_"])["directly"] = _overwrite_places


@op(host=True, saves="nothing")
def _masked_scatter(x: Array, mask: Array, value: Array) -> Array:
    same_dtype("masked_scatter", x, value)
    xp = namespace(x)
    mask = xp.broadcast_to(mask.astype(bool), x.shape)
    # A leading zero gives the elements before the first chosen one something to read.
    supply = xp.concatenate([xp.zeros(1, x.dtype), value.reshape(-1)])
    return xp.where(mask, supply[mask.cumsum().reshape(x.shape)], x), mask.sum() <= value.size


@api(method=True, inplace=True)
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor:
    """Put the elements of `value`, in order, where `mask` is true."""
    problem = ValueError(
        f"(InvalidArgument) masked_scatter: the mask takes more than the {value.size} values given."
    )
    result, valid = _masked_scatter(x, mask, value)
    return require(result, valid, problem)
