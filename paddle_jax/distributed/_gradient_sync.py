"""Keeps the copies of a model in step: equal weights at the start, and averaged gradients after each backward."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from .. import ops
from .._core.access import (
    array_of,
    as_gradient,
    dtype_of,
    is_stopped,
    keep_gradient,
    kept_gradient,
    set_storage,
    shape_of,
    storage_of,
    value_of,
)
from .._core.autograd import backward, sparse
from .._core.dispatch import mutation
from .._core.dispatch.convert import from_host
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor
from .._core.tracing import capture
from . import _exchange
from ._exchange import ReduceOp
from ._groups import Group

Owner = TypeVar("Owner")


def broadcast_values(tensors: Iterable[Tensor], src: int, group: Group | None) -> None:
    """Give each tensor the value that it has on the global rank `src`."""
    unique = list({id(each): each for each in tensors}.values())
    results = _exchange.fused(lambda flat: _exchange.broadcasted(flat, src, group), unique)
    with grad_mode(False):
        for tensor, result in zip(unique, results):
            _exchange.store(tensor, result)


def _averaged_by_rows(table: Tensor, group: Group | None) -> bool:
    """Exchange only the rows of a sparse gradient. False, on every rank, if any has a dense one."""
    gradient = backward.gradient_of(table)
    rows = None if gradient is None else sparse.rows_of(gradient)
    count = 0 if gradient is None else -1 if rows is None else rows.ids.size
    counts = array_of(_exchange.gathered(from_host(np.array([count])), group))
    if counts.min() < 0 or not counts.max():
        return bool(counts.min() == 0)
    (height, width), most = shape_of(table), int(counts.max())
    ids, values = np.full(most, height), ops.zeros([most - count, width], table.dtype)
    if rows is not None:
        ids[:count], values = rows.ids, ops.concat([rows.values, values])
    all_ids = array_of(_exchange.gathered(from_host(ids), group)).reshape(-1)
    mean = sparse.from_rows(
        (height, width), [sparse.Rows(all_ids, _exchange.gathered(values, group) / counts.size)]
    )
    if gradient is None:
        keep_gradient(table, gradient := as_gradient(value_of(values)))
    set_storage(gradient, storage_of(mean))
    return True


def average_gradients(parameters: Sequence[Tensor], group: Group | None) -> None:
    """A rank without a gradient counts as zeros. One that no rank has stays None."""
    with grad_mode(False):
        parameters = [
            each
            for each in parameters
            if not (hasattr(each, "_is_sparse_table") and _averaged_by_rows(each, group))
        ]
    if not parameters:
        return
    own = [backward.gradient_of(each) for each in parameters]
    with grad_mode(False):
        filled = [ops.zeros_like(owner) if each is None else each for owner, each in zip(parameters, own)]
        # Who has what travels with the gradients, so that it costs no transfer of its own.
        present = from_host(np.array([each is not None for each in own]).astype(dtype_of(filled[0])))
        *means, present = _exchange.fused(
            lambda flat: _exchange.reduced(flat, group, ReduceOp.AVG), [*filled, present]
        )
        is_used = array_of(present) != 0 if any(each is None for each in own) else ()
        for index, (parameter, gradient, mean) in enumerate(zip(parameters, own, means)):
            if gradient is not None:
                mutation.assign(gradient, mean)
            elif is_used[index]:
                keep_gradient(parameter, as_gradient(value_of(mean)))


def _stamps(parameters: Sequence[Tensor]) -> list[tuple[int, int] | None]:
    gradients = map(kept_gradient, parameters)
    return [None if each is None else (id(each), storage_of(each).changed_at) for each in gradients]


def surround_backward(owner: Owner, context: Callable[[Owner], contextlib.AbstractContextManager[None]]) -> None:
    """Enter `context(owner)` around each backward pass, for as long as `owner` lives."""
    reference = weakref.ref(owner)

    def watch() -> contextlib.AbstractContextManager[None]:
        alive = reference()
        return contextlib.nullcontext() if alive is None else context(alive)

    backward.surroundings.append(watch)
    weakref.finalize(owner, backward.surroundings.remove, watch)


class Reducer:
    """Averages gradients at the end of each backward pass that reaches `parameters()` and was announced."""

    def __init__(
        self, parameters: Callable[[], Iterable[Tensor]], group: Group, syncs: Callable[[], bool]
    ) -> None:
        self._parameters, self._group, self._syncs = parameters, group, syncs
        self._announced, self._is_inside = 0, False
        surround_backward(self, lambda each: contextlib.nullcontext() if each._is_inside else each._watching())

    def announce(self) -> None:
        """A forward pass has run. Two of them may be followed by two backward passes."""
        self._announced = self._announced + 1 if self._syncs() else 0

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        parameters = [
            each for each in self._parameters() if not is_stopped(each) and not getattr(each, "no_sync", False)
        ]
        before, self._is_inside = _stamps(parameters), True  # a PyLayer's backward may start another pass
        try:
            yield
        finally:
            self._is_inside = False
        if _stamps(parameters) != before:
            syncs, left, setting = self._announced > 0, max(self._announced - 1, 0), self._syncs()
            capture.assume(lambda: self._syncs() == setting)
            capture.effect(lambda: setattr(self, "_announced", left))
            if syncs:
                average_gradients(parameters, self._group)
