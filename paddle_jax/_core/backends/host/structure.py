"""NumPy rules for the primitives that rearrange, reduce, accumulate or sort."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...base import ranking
from ...ir.routine import Instruction
from .rules import Form, is_narrow_float, rule, widened
from .sums import total

_REDUCTIONS: dict[str, np.ufunc] = {
    "reduce_sum": np.add, "reduce_prod": np.multiply, "reduce_max": np.maximum, "reduce_min": np.minimum,
    "reduce_and": np.bitwise_and, "reduce_or": np.bitwise_or, "reduce_xor": np.bitwise_xor,
}  # fmt: skip
_ACCUMULATIONS: dict[str, np.ufunc] = {
    "cumsum": np.add, "cumprod": np.multiply, "cummax": np.maximum, "cummin": np.minimum,
    "cumlogsumexp": np.logaddexp,
}  # fmt: skip


@rule("broadcast_in_dim")
def _broadcast(instruction: Instruction) -> Form:
    shape, spread = instruction.results[0].shape, [1] * instruction.results[0].ndim
    for axis, size in zip(instruction.params["broadcast_dimensions"], instruction.operands[0].shape):
        spread[axis] = size
    if tuple(spread) == shape:
        return lambda x: x.reshape(shape)
    strides = [0] * len(shape)

    def broadcast(x: Any) -> Any:
        if x.size != 1:
            return np.broadcast_to(x.reshape(spread), shape)
        result = np.ndarray(shape, x.dtype, np.array(x), 0, strides)  # in a fifth of the time
        result.flags.writeable = False
        return result

    return broadcast


@rule("squeeze", any_size=True)
def _squeeze(instruction: Instruction) -> Form:
    axes = tuple(instruction.params["dimensions"])
    return lambda x: x.squeeze(axes)


@rule("reshape")
def _reshape(instruction: Instruction) -> Form:
    shape, order = instruction.results[0].shape, instruction.params["dimensions"]
    return (lambda x: x.reshape(shape)) if order is None else (lambda x: x.transpose(order).reshape(shape))


@rule("transpose", any_size=True)
def _transpose(instruction: Instruction) -> Form:
    order = instruction.params["permutation"]
    return lambda x: x.transpose(order)


@rule("rev", any_size=True)
def _reverse(instruction: Instruction) -> Form:
    return lambda x: np.flip(x, instruction.params["dimensions"])


@rule("slice")
def _slice(instruction: Instruction) -> Form:
    starts, limits = instruction.params["start_indices"], instruction.params["limit_indices"]
    index = tuple(map(slice, starts, limits, instruction.params["strides"] or [1] * len(starts)))
    return lambda x: x[index]


@rule("concatenate", any_size=True)
def _concatenate(instruction: Instruction) -> Form:
    return lambda *arrays: np.concatenate(arrays, instruction.params["dimension"])


@rule("stack", any_size=True)
def _stack(instruction: Instruction) -> Form:
    return lambda *arrays: np.stack(arrays, instruction.params["axis"])


@rule("unstack", any_size=True)
def _unstack(instruction: Instruction) -> Form:
    return lambda x: list(np.moveaxis(x, instruction.params["axis"], 0))


@rule("split")
def _split(instruction: Instruction) -> Form:
    cuts = np.cumsum(instruction.params["sizes"])[:-1]
    return lambda x: np.split(x, cuts, instruction.params["axis"])


@rule("tile")
def _tile(instruction: Instruction) -> Form:
    return lambda x: np.tile(x, instruction.params["reps"])


@rule("iota")
def _iota(instruction: Instruction) -> Form:
    result, axis = instruction.results[0], instruction.params["dimension"]
    spread = [size if each == axis else 1 for each, size in enumerate(result.shape)]
    counted = result.dtype if result.dtype.kind in "iu" and result.dtype.itemsize > 2 else None
    return lambda: np.broadcast_to(
        np.arange(result.shape[axis], dtype=counted).astype(result.dtype, copy=False).reshape(spread), result.shape
    )


@rule("size")
def _size(instruction: Instruction) -> Form:
    return lambda: np.asarray(instruction.params["size"], instruction.results[0].dtype)


@rule("table")
def _table(instruction: Instruction) -> Form:
    params = instruction.params
    return lambda: params["function"](*params["arguments"]).astype(params["dtype"], copy=False)


@rule("empty", "empty2")
def _empty(instruction: Instruction) -> Form:
    return lambda: np.zeros(instruction.results[0].shape, instruction.results[0].dtype)


def pad(x: Any, fill: Any, config: Sequence[tuple[int, int, int]]) -> Any:
    """XLA's pad: (before, after, between) for each axis, where a negative edge trims."""
    if not any(map(any, config)):
        return x
    sizes, inner, kept = [], [], []
    for size, (before, after, between) in zip(x.shape, config):
        start, span = max(before, 0), size + max(size - 1, 0) * between
        sizes.append(start + span + max(after, 0))
        inner.append(slice(start, start + span, between + 1))
        kept.append(slice(max(-before, 0), sizes[-1] - max(-after, 0)))
    result = np.full(sizes, fill, x.dtype)
    result[tuple(inner)] = x
    return result[tuple(kept)]


@rule("pad")
def _pad(instruction: Instruction) -> Form:
    return lambda x, fill: pad(x, fill, instruction.params["padding_config"])


def extreme(dtype: np.dtype, lowest: bool) -> Any:
    if dtype.kind in "iu":
        return np.iinfo(dtype).min if lowest else np.iinfo(dtype).max
    return not lowest if dtype.kind == "b" else -np.inf if lowest else np.inf


@rule(*_REDUCTIONS, any_size=True)
def _reduce(instruction: Instruction) -> Form:
    function, axes = _REDUCTIONS[instruction.primitive.name], tuple(instruction.params["axes"])
    dtype = instruction.results[0].dtype
    wide = np.dtype(np.float32) if is_narrow_float(dtype) else dtype
    if function.identity is None:
        start = wide.type(extreme(wide, function is np.maximum))
        return lambda x: function.reduce(x, axes, wide, initial=start).astype(dtype, copy=False)
    if function is np.add and dtype == wide and wide.kind == "f":
        return lambda x: total(x, axes).squeeze(axes)
    if function is np.add and wide.kind == "f":
        return lambda x: total(widened(x), axes).squeeze(axes).astype(dtype, copy=False)
    return lambda x: function.reduce(x, axes, wide).astype(dtype, copy=False)


@rule("argmax", "argmin", any_size=True)
def _arg_extreme(instruction: Instruction) -> Form:
    function, (axis,) = getattr(np, instruction.primitive.name), instruction.params["axes"]
    return lambda x: function(x, axis).astype(instruction.results[0].dtype)


@rule(*_ACCUMULATIONS, any_size=True)
def _accumulate(instruction: Instruction) -> Form:
    function, axis = _ACCUMULATIONS[instruction.primitive.name], instruction.params["axis"]
    dtype = instruction.results[0].dtype
    wide = np.float32 if is_narrow_float(dtype) else dtype
    order = (slice(None),) * axis + (slice(None, None, -1 if instruction.params["reverse"] else 1),)
    return lambda x: function.accumulate(x[order], axis, wide)[order].astype(dtype, copy=False)


@rule("sort", any_size=True)
def _sort(instruction: Instruction) -> Form:
    axis, count = instruction.params["dimension"], instruction.params["num_keys"]

    def sort(*arrays: Any) -> list[Any]:
        if len(arrays) == 1 and arrays[0].dtype.kind in "iu":
            return [np.sort(arrays[0], axis)]
        keys = [each.astype(np.float32) if is_narrow_float(each.dtype) else each for each in arrays[:count]]
        order = np.argsort(keys[0], axis, kind="stable") if count == 1 else np.lexsort(keys[::-1], axis)
        return [np.take_along_axis(each, order, axis) for each in arrays]

    return sort


@rule("top_k")
def _top_k(instruction: Instruction) -> Form:
    axis, count = instruction.params.get("axis", -1), instruction.params["k"]

    def top(x: Any) -> list[Any]:
        x = x.swapaxes(axis, -1)
        keys = x.astype(np.float32) if is_narrow_float(x.dtype) else x
        if count and ranking.can_pack(keys):
            order = ranking.positions(np.sort(np.partition(ranking.packed(keys, True), count - 1)[..., :count]))
        else:  # sorting the reversed axis upwards and reading it backwards keeps ties in index order
            order = x.shape[-1] - 1 - np.argsort(keys[..., ::-1], -1, kind="stable")[..., ::-1][..., :count]
        found = np.take_along_axis(x, order, -1), order.astype(instruction.results[1].dtype)
        return [each.swapaxes(axis, -1) for each in found]

    return top
