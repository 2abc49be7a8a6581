"""Gradients of a table that are kept as the rows which were looked up.

Code that does not know of them reads an ordinary dense gradient, which is then computed.
"""

from __future__ import annotations

import contextlib
import functools
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from ..base.recorder import active, current
from ..dispatch.apply import KernelNode, edge_of, track
from ..dispatch.convert import from_host
from ..dispatch.op import Array, Op
from ..dispatch.patches import is_recorded
from ..ir.value import Shape, Value, zeros
from ..runtime.tape import state
from ..tensor import Storage, Tensor, clock, share, wrap


class Rows(NamedTuple):
    """`values[i]` belongs to row `ids[i]`, unless that is past the table's end: it then counts for nothing."""

    ids: np.ndarray
    values: Tensor


@Op
def _sum_rows(terms: Sequence[Array], places: Array, count: int) -> Array:
    rows = jnp.concatenate([each.reshape(-1, each.shape[-1]) for each in terms])
    return jnp.zeros((count, rows.shape[1]), rows.dtype).at[places].add(rows, mode="drop")


@Op
def _looked_up(rows: Array) -> Array:
    return rows


def _summed(terms: Sequence[Rows], places: np.ndarray, count: int) -> Value:
    """Whoever watches ops does not see this one, for it runs whenever the gradient happens to be read."""
    with current.top.using("capture", None) if active else contextlib.nullcontext():
        kernel, values, _ = _sum_rows.kernel_for([[each.values for each in terms], from_host(places), count])
        return state.tape.record(kernel, values)[0]


@functools.lru_cache(maxsize=1)  # several tables are often looked up by the same ids
def _distinct(packed_ids: bytes) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with the inverse, for ids that are not negative. Sorting numbers is faster than an argsort."""
    ids = np.frombuffer(packed_ids, np.int64)
    bits = ids.size.bit_length()
    if not ids.size or int(ids.max()).bit_length() + bits > 63:
        return np.unique(ids, return_inverse=True)
    keys = np.sort(ids << bits | np.arange(ids.size))
    ordered, is_first, places = keys >> bits, np.ones(ids.size, bool), np.empty(ids.size, np.int64)
    np.not_equal(ordered[1:], ordered[:-1], is_first[1:])
    places[keys & (1 << bits) - 1] = is_first.cumsum() - 1
    return ordered.compress(is_first), places


class RowStorage(Storage):
    """Once written to, it is an ordinary storage that still `is_sparse`: its rows are those not all zeros."""

    def __init__(self, shape: Shape, terms: list[Rows]) -> None:
        self.shape, self.terms, self._is_merged = shape, terms, False
        self.is_sparse, self.changed_at = True, next(clock)
        self._dense: tuple[int, weakref.ref[Value]] | None = None

    def rows(self) -> Rows:
        """Each row once, in order; then zeros, so that the shape does not depend on how many ids repeat."""
        if not self._is_merged:
            height, given = self.shape[0], np.concatenate([each.ids for each in self.terms])
            used, places = _distinct(given.astype(np.int64, copy=False).tobytes())
            ids = np.full(min(given.size, height), height)
            ids[: used.size] = used[:height]
            places = np.where(given == height, ids.size, places)
            self.terms, self._is_merged = [Rows(ids, wrap(_summed(self.terms, places, ids.size)))], True
        return self.terms[0]

    @property
    def value(self) -> Value:  # type: ignore[override]
        """Held weakly, so that a look at its shape computes nothing."""
        rows = self.rows()
        changed_at = rows.values._storage.changed_at
        dense = self._dense[1]() if self._dense is not None and self._dense[0] == changed_at else None
        if dense is None:
            dense = _summed([rows], rows.ids, self.shape[0])
            self._dense = changed_at, weakref.ref(dense)
        return dense

    def replace(self, value: Value) -> None:
        vars(self)["value"] = zeros(self.shape, self.terms[0].values._value.dtype)
        self.__class__ = Storage  # type: ignore[assignment]
        del self.terms
        self.replace(value)


def is_sparse(gradient: Tensor) -> bool:
    """Whether Paddle would hold it as rows."""
    return gradient._storage.is_sparse


def rows_of(gradient: Tensor, shape: Shape | None = None) -> Rows | None:
    """None if it is dense, is not of `shape`, or must be taken as dense because a capture is watching."""
    storage = gradient._storage
    if type(storage) is not RowStorage or gradient._view is not None or is_recorded():
        return None
    return storage.rows() if shape in (None, storage.shape) else None


def stored(gradient: Tensor) -> Tensor:
    """The elements that a gradient holds. Measuring or scaling them measures or scales the gradient."""
    rows = rows_of(gradient)
    return gradient if rows is None else rows.values


def from_rows(shape: Shape, terms: list[Rows]) -> Tensor:
    return share(RowStorage(shape, terms))


def with_stored(gradient: Tensor, elements: Tensor) -> Tensor:
    """A gradient like this one, but holding `elements`."""
    rows = rows_of(gradient)
    if rows is None:
        return copy_of(elements) if is_sparse(gradient) else elements
    storage = RowStorage(gradient._storage.shape, [Rows(rows.ids, elements)])  # type: ignore[attr-defined]
    storage._is_merged = True
    return share(storage)


def copy_of(gradient: Tensor) -> Tensor:
    """A copy that counts as sparse."""
    if type(gradient._storage) is RowStorage and gradient._view is None:
        return total([gradient])
    copy = wrap(gradient._value)
    copy._storage.is_sparse, copy._storage.changed_at = True, next(clock)
    return copy


def are_rows(gradients: Sequence[Tensor]) -> bool:
    return all(type(each._storage) is RowStorage and each._view is None for each in gradients)


def total(gradients: Sequence[Tensor]) -> Tensor:
    """The sum of gradients that `are_rows`."""
    storages: list[Any] = [each._storage for each in gradients]
    terms = [Rows(ids, wrap(values._value)) for each in storages for ids, values in each.terms]
    return from_rows(storages[0].shape, terms)


def has_failed(gradient: Tensor) -> bool:
    storage = gradient._storage
    if type(storage) is RowStorage:
        return any(each.values._storage.value.failed for each in storage.terms)
    return gradient._value.failed


class _Lookup(KernelNode):
    ids: np.ndarray
    shape: Shape

    def name(self) -> str:
        return "embedding"

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        if self.values is None:
            super().pull(gradients, wanted)  # raises
        if state.grad_enabled and not gradients[0]._stop:
            return [_sum_rows(([gradients[0]], from_host(self.ids), self.shape[0]), {})]
        return [from_rows(self.shape, [Rows(self.ids, wrap(gradients[0]._value))])]


def looked_up(table: Tensor, ids: np.ndarray, rows: Tensor, ignored: int | None) -> Tensor:
    """`rows`, which are those of `table` at `ids`, with a history that gives the table a sparse gradient."""
    kernel, values, _ = _looked_up.kernel_for([rows])
    (result,), node = track(kernel, values, [edge_of(table)], _Lookup)
    assert isinstance(node, _Lookup)
    node.shape, node.ids = table._value.shape, ids.astype(np.int64).reshape(-1)
    if ignored is not None:
        node.ids[node.ids == ignored] = node.shape[0]
    return result
