"""Collectives as functions of tensors: they return their result, which has no history. For members only."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from .._core.access import dtype_of, shape_of, value_of
from .._core.base.recorder import current
from .._core.dispatch import mutation, staging
from .._core.dispatch.op import Array, namespace, op
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, wrap
from . import _pending, _transport
from ._groups import Group, position_of, resolve


class ReduceOp:
    """How a reduction combines the ranks' values. On booleans SUM and MAX mean any, MIN and PROD all."""

    SUM, MAX, MIN, PROD, AVG = range(5)


_KINDS = dict(enumerate(("sum", "max", "min", "prod", "avg")))


def _kind(op: int) -> str:
    if op not in _KINDS:
        raise ValueError(f"`op` must be ReduceOp.SUM, MAX, MIN, PROD or AVG, got {op!r}")
    return _KINDS[op]


def checked(tensor: Any) -> Tensor:
    if not isinstance(tensor, Tensor):
        raise TypeError(f"A collective takes Tensors, got {type(tensor).__name__}")
    return tensor


@op
def _alone(x: Array, collective: str, count: int) -> Array:
    """What `count` ranks would get from copies of `x`, but for reducing them."""
    if collective == "all_gather":
        return namespace(x).broadcast_to(x, (count, *x.shape))
    return x[0] if collective == "reduce_scatter" else x


@staging.stageable
def communicate(tensor: Tensor, collective: str, ranks: Sequence[int], options: Sequence[Any]) -> Tensor:
    """One of the collectives of `_transport.planned`. This is also the op that a Program holds."""
    value = value_of(tensor)
    if not current.top.has_values and current.top.capture is None:  # a Program wants only the result's type
        current.top.random_key(int)  # marks its value as unknown
    elif len(ranks) > 1:
        return wrap(_pending.recorded(_transport.planned(collective, value.shape, tuple(ranks), *options), value))
    is_same = collective not in ("all_gather", "reduce_scatter")
    return wrap(value) if is_same else _alone(wrap(value), collective, len(ranks))


def _apply(collective: str, tensor: Tensor, group: Group | None, *options: Any) -> Tensor:
    return communicate(checked(tensor), collective, resolve(group).ranks, options)


def reduced(tensor: Tensor, group: Group | None = None, op: int = ReduceOp.SUM) -> Tensor:
    return _apply("all_reduce", tensor, group, _kind(op))


def gathered(tensor: Tensor, group: Group | None = None) -> Tensor:
    """Every rank's tensor, stacked along a new first axis."""
    return _apply("all_gather", tensor, group)


def broadcasted(tensor: Tensor, src: int, group: Group | None = None) -> Tensor:
    """The tensor of the global rank `src`."""
    return _apply("broadcast", tensor, group, position_of(src, resolve(group)))


def exchanged(stacked: Tensor, group: Group | None = None) -> Tensor:
    """Row i goes to the group's rank i, and row i of the result comes from it."""
    return _apply("all_to_all", stacked, group)


def reduce_scattered(stacked: Tensor, group: Group | None = None, op: int = ReduceOp.SUM) -> Tensor:
    """The reduction of every rank's row i, where i is this rank's position."""
    return _apply("reduce_scatter", stacked, group, _kind(op))


@op(host=True)
def _flattened(arrays: Sequence[Array]) -> Array:
    return namespace(*arrays).concatenate([each.ravel() for each in arrays])


@op(host=True)
def _pieces(flat: Array, shapes: Sequence[tuple[int, ...]]) -> list[Array]:
    ends = list(itertools.accumulate(map(math.prod, shapes)))
    return [flat[start:end].reshape(shape) for start, end, shape in zip([0, *ends], ends, shapes)]


flattened = _flattened


def fused(collective: Callable[[Tensor], Tensor], tensors: Sequence[Tensor]) -> list[Tensor]:
    """An elementwise `collective` of each tensor, in one transfer for each dtype."""
    results = list(tensors)
    by_dtype: dict[Any, list[int]] = {}
    for index, tensor in enumerate(tensors):
        if tensor.size:
            by_dtype.setdefault(tensor.dtype, []).append(index)
    with grad_mode(False):
        flats = [flattened([tensors[index] for index in indices]) for indices in by_dtype.values()]
        for indices, flat in zip(by_dtype.values(), [collective(each) for each in flats]):
            for index, piece in zip(indices, _pieces(flat, [shape_of(tensors[index]) for index in indices])):
                results[index] = piece
    return results


def store(target: Tensor, result: Tensor) -> None:
    """Write a collective's result, unseen by autograd. As in Paddle, only the number of elements must agree."""
    if staging.stager() is None and (checked(target).dtype != result.dtype or target.size != result.size):
        raise ValueError(
            f"(InvalidArgument) The result is {dtype_of(result)}{list(result.shape)}, which does not fit the "
            f"{dtype_of(target)}{list(target.shape)} tensor that should receive it."
        )
    if 0 not in target.shape:
        mutation.assign(target, result if target.shape == result.shape else result.reshape(target.shape))
