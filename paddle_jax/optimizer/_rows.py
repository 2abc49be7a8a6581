"""Updates a table by the rows that its sparse gradient names.

A large table stays on the host and never enters a step: its rows are taken out before, and patched in after.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from .._core.access import array_of, held_value, storage_of, view_of
from .._core.autograd.sparse import Rows
from .._core.dispatch import mutation, patches
from .._core.dispatch.convert import aligned, from_host
from .._core.dispatch.op import Array, op
from .._core.dispatch.patches import Patch, Patched
from .._core.ir.value import Lazy, Value, quietly
from .._core.runtime import tape
from .._core.tensor import Tensor

# Then all rows are brought up to date, so that the record of past steps stays short.
_MOST_STEPS_BEHIND = 4096
_ELEMENTS_AT_A_TIME = 1 << 16


@op(differentiable=False)
def _take_rows(tables: Sequence[Array], ids: Array) -> list[Array]:
    return [jnp.take(each, ids, 0, mode="clip") for each in tables]


@op(differentiable=False)
def _put_rows(table: Array, ids: Array, rows: Array) -> Array:
    return table.at[ids].set(rows, mode="drop")


def are_on_host(tables: Sequence[Tensor]) -> bool:
    return all(view_of(each) is None and patches.is_kept_on_host(each) for each in tables)


def _patch(ids: np.ndarray, height: int, rows: Value) -> Patch:
    used = slice(int(ids.searchsorted(height)))
    return Patch((), ids[used], rows, True, used)


class _Backlog:
    """Tables whose rows are each as of the step in `stamps`. `maps[step]` leads from there to the present."""

    def __init__(self, tables: Sequence[Value], stamps: Value, maps: np.ndarray) -> None:
        self.tables, self.stamps, self.maps = tables, stamps, maps


class _Behind(Lazy):
    """One table of a backlog, as it is at present."""

    __slots__ = ("backlog", "position")
    is_overwritten = True

    def __init__(self, backlog: _Backlog, position: int) -> None:
        super().__init__(backlog.tables[position].shape, backlog.tables[position].dtype)
        self.position = position
        self.backlog: _Backlog | None = backlog

    def rows(self, ids: np.ndarray) -> np.ndarray:
        backlog = self.backlog
        if backlog is None:
            return super().rows(ids)
        factors = backlog.maps[:, self.position].astype(self.dtype)
        # A table that does not count is left out, or an infinite weight would spoil its velocity.
        terms = [(table.rows(ids), column) for table, column in zip(backlog.tables, factors.T) if column.any()]
        stamps = backlog.stamps.rows(ids)
        return quietly(sum, (rows * column[stamps][..., None] for rows, column in terms))  # type: ignore[no-any-return]

    def get(self) -> np.ndarray:
        if self.data is None:
            whole, count = aligned(self.shape, self.dtype), _ELEMENTS_AT_A_TIME // self.shape[1] + 1
            for first in range(0, len(whole), count):
                whole[first : first + count] = self.rows(np.arange(first, min(first + count, len(whole))))
            self.data, self.backlog = whole, None
        return self.data  # type: ignore[no-any-return]


def _backlog(values: Sequence[Value]) -> _Backlog:
    """The backlog of exactly these tables; a new one if any has been read whole, or written."""
    backlog = getattr(values[0], "backlog", None)
    if (
        backlog is not None
        and len(backlog.maps) < _MOST_STEPS_BEHIND
        and len(backlog.tables) == len(values)
        and all(
            type(each) is _Behind and (each.backlog, each.position) == (backlog, i)
            for i, each in enumerate(values)
        )
    ):
        return backlog  # type: ignore[no-any-return]
    for each in values:
        each.get()
    return _Backlog(values, Value(np.zeros(values[0].shape[0], np.int16)), np.eye(len(values))[None])


def _put_and_drift(tables: Sequence[Tensor], ids: np.ndarray, parts: Sequence[Tensor], drift: np.ndarray) -> None:
    """For tables that `are_on_host`. The other rows go through the linear map `drift` when read."""
    befores, height = [held_value(each) for each in tables], len(tables[0])
    old = _backlog(befores)
    stamps = Value(np.full(ids.shape, len(old.maps), np.int16))
    new = _Backlog(
        [Patched(table, _patch(ids, height, held_value(part))) for table, part in zip(old.tables, parts)],
        Patched(old.stamps, _patch(ids, height, stamps)),
        np.concatenate([quietly(np.matmul, drift, old.maps), np.eye(len(tables))[None]]),
    )
    for position, table in enumerate(tables):
        storage_of(table).replace(_Behind(new, position))
    updated = held_value(parts[0])

    def undo(void: set[int]) -> None:
        for table, before in zip(tables, befores) if updated.failed else ():
            if getattr(storage_of(table).value, "backlog", None) is new:
                storage_of(table).replace(before)

    if updated.data is None:
        tape.state.tape.recording.undo.append(undo)


class RowStep(NamedTuple):
    """The update of a parameter and its slots, as `tables`, from a sparse gradient."""

    tables: list[Tensor]
    rows: Rows
    # Whether the other rows change too. The rule must then be linear, and the tables on the host.
    drifts: bool

    def take(self) -> list[Tensor]:
        if not are_on_host(self.tables):
            return _take_rows(self.tables, from_host(self.rows.ids))  # type: ignore[no-any-return]
        return [from_host(held_value(each).rows(self.rows.ids)) for each in self.tables]

    def put(self, parts: Sequence[Tensor], rule: Callable[..., Any], scalars: Tensor) -> None:
        """Write back what `take` gave, now updated by `rule` with the `scalars` of `_optimizer_update`."""
        ids, on_host = self.rows.ids, are_on_host(self.tables)
        if self.drifts:
            (_, penalty, *own), units = array_of(scalars).astype(np.float64), np.eye(len(parts))
            return _put_and_drift(
                self.tables, ids, parts, np.array(quietly(rule, *units, penalty * units[0], *own))
            )
        for table, part in zip(self.tables, parts):
            if on_host:
                mutation.write_patch(storage_of(table), _patch(ids, len(table), held_value(part)))
            else:
                mutation.assign(table, _put_rows(table, from_host(ids), part))
