"""Checks that travel with the results of a step on an accelerator, so that it donates and nobody waits for it.

The program itself decides whether they pass, and if not leaves what it overwrites as it was. The host hears of
that once the next step has been launched, which obeys the same decision, or as soon as it reads a result.
"""

from __future__ import annotations

import atexit
import copy
import sys
import traceback
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, cast

import jax.numpy as jnp
import numpy as np

from .. import dtypes, place
from ..base import forks, leaving, meshes, peers
from ..ir.plan import Graph
from ..ir.templates import cached
from ..ir.value import ArrayType, Failure, Producer, Value
from ..ir.value import unchecked as _unchecked
from .recording import Guard, Recording, first_error

_FLAG, _TRUE = ArrayType((), dtypes.BOOL), np.array(True)
unchecked = cast("list[Verdict]", _unchecked)


def _all_pass(earlier: Any, *pairs: Any) -> Any:
    for evidence, least in zip(pairs[::2], pairs[1::2]):
        earlier &= (evidence >= least).all()
    return earlier


def _new_if(passed: Any, new: Any, old: Any) -> Any:
    return jnp.where(passed, new, old)


class Verdict:
    """The checks of one recording, and all that it takes to void what they guard."""

    # Once it has been launched: the program's decision, and whether it may be heard later.
    _passed: Any
    can_wait: bool

    def __init__(self, tape: Producer, recording: Recording, earlier: Verdict | None) -> None:
        self.tape, self.place = tape, place.current_place()
        self._guards, self._results = recording.guards.copy(), recording.results.copy()
        self._graph, self._kinds = Graph(tuple(recording.nodes), (), ()), _kinds(recording)
        self._inherited = earlier.suspects_among(recording.leaves) if earlier else []
        self._guarded = self._graph.descendants([*self._inherited, *(s for x in self._guards for s in x.slots)])
        self._suspects: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()

        def leaf(data: Any) -> int:
            recording.leaves.append(data)
            return -len(recording.leaves)

        inputs, types = [leaf(earlier._passed if earlier else _TRUE)], [_FLAG]
        for _, evidence, _, bounds in self._guards:
            least = np.array(bounds, dtypes.INT64)
            inputs += [evidence.slot, leaf(least)]
            types += [self._kinds[evidence.slot], ArrayType(least.shape, least.dtype)]
        self._flag, self._nodes = len(self._kinds), [(cached("passed", _all_pass, tuple(types)), *inputs)]
        # For the slot of each write that the program can leave out, the slot of what it gives in that place.
        self._kept: dict[int, int] = {}
        self._writes = Recording()
        self._keep_writes(recording)

    def _keep_writes(self, recording: Recording) -> None:
        by_storage: dict[int, list[int]] = {}
        for position, entry in enumerate(recording.undo):
            if isinstance(entry, tuple) and entry[1] in self._guarded:
                by_storage.setdefault(id(entry[0]()), []).append(position)
        undo: list[Any] = recording.undo
        own = self._writes.undo = undo.copy()
        for positions in by_storage.values():
            (storage, last, _), old = undo[positions[-1]], self._slot(undo[positions[0]][2])
            value = storage() and storage().value
            if value is not None and self._slot(value) == last:
                if last in self._kept or old is None or self._kind(recording, old) != self._kinds[last]:
                    for i in positions:  # the old value stays beside the new
                        if isinstance(before := undo[i][2], int) and before < 0:
                            own[i] = (*undo[i][:2], Value(recording.leaves[~before]))
                    continue
                self._kept[last] = self._flag + len(self._nodes)
                self._nodes.append(
                    (cached("kept", _new_if, (_FLAG, *[self._kinds[last]] * 2)), self._flag, last, old)
                )
            for i in positions:  # pending values that were held for a failure need not come out of the step
                storage, slot, before = undo[i]
                undo[i] = (storage, slot, before if (known := self._slot(before)) is None else known)
                own[i] = (storage, slot, self._kept.get(last, slot))

    def _slot(self, value: Value | int) -> int | None:
        if isinstance(value, int):
            return value
        return value.slot if value.data is None and value.producer is self.tape else None

    def _kind(self, recording: Recording, slot: int) -> ArrayType:
        if slot >= 0:
            return self._kinds[slot]
        return ArrayType(recording.leaves[~slot].shape, recording.leaves[~slot].dtype)

    def extended(self, graph: Graph, live: Mapping[int, Value]) -> tuple[Graph, dict[int, Value]]:
        """The graph that decides, and the live values by their slots in it."""
        moved = dict(sorted((self._kept.get(slot, slot), value) for slot, value in live.items()))
        return graph._replace(nodes=(*graph.nodes, *self._nodes), outputs=(*moved, self._flag)), moved

    def launched(self, computed: Mapping[int, Any], live: Mapping[int, Value]) -> None:
        self._passed = computed[self._flag]
        for slot in computed.keys() & {*self._guarded, *self._kept.values()}:
            self._suspects[id(computed[slot])] = computed[slot]
        # What lies on the host is read without asking, and what moves to another device is not known again.
        on_host = np.ndarray in map(type, (self._passed, *self._suspects.values()))
        self.can_wait = not on_host and not (place.several and any(x.place != self.place for x in live.values()))
        unchecked.append(self)

    def suspects_among(self, leaves: Sequence[Any]) -> list[int]:
        return [~leaf for leaf, data in enumerate(leaves) if id(data) in self._suspects]

    def passes(self) -> bool:
        """Waits for the device."""
        return bool(np.asarray(self._passed))

    def before_read(self, data: Any) -> None:
        if id(data) in self._suspects:
            if self.passes():
                self._forget()
            else:
                self.tape.flush()  # whatever has been recorded since may depend on it

    def _forget(self) -> None:
        unchecked[:] = [each for each in unchecked if each is not self]

    def error(self, *_: object) -> Exception | None:
        """That of its first check that fails. None if there is none, but an earlier step's has failed."""
        return first_error(self._guards)

    def void(self, error: Exception, is_inherited: bool) -> None:
        self._forget()
        failing = [x for x in self._guards if x.error()]
        failed = self._graph.descendants([*self._inherited * is_inherited, *(s for x in failing for s in x.slots)])
        failed |= self._kept.keys()
        values = {slot: value for slot in failed if slot >= 0 and (value := self._results[slot]()) is not None}
        old = {kept: values[slot].data for slot, kept in self._kept.items() if slot in values}
        for value in values.values():
            if all(value is not each.evidence for each in self._guards) and value.data is not None:
                value.producer, value.data = Failure(error), None
        self._writes.take_back(failed, old)


def _kinds(recording: Recording) -> list[ArrayType]:
    return [kind for node in recording.nodes for kind in node[0].outputs]


def _can_travel(recording: Recording) -> bool:
    if place.traits().on_host or meshes.in_use or peers.in_use or not (recording.guards and recording.undo):
        return False
    return all(x.evidence.data is None and x.least is not None for x in recording.guards)


def prepare(tape: Producer, recording: Recording, may_travel: bool) -> Verdict | None:
    """Before a flush: the verdict that is to travel with it, if any. Without one, earlier ones are waited for."""
    earlier = [each for each in unchecked if each.tape is tape or each.suspects_among(recording.leaves)]
    is_chain = all(each.tape is tape and each.place == place.current_place() for each in earlier)
    if may_travel and is_chain and len(earlier) < 2 and _can_travel(recording):
        return Verdict(tape, recording, earlier[0] if earlier else None)
    for each in earlier:
        if (slots := each.suspects_among(recording.leaves)) and not each.passes():
            recording.guards.append(Guard(slots, Value(np.array(0)), each.error))
    return None


def conclude(tape: Producer, spares_latest: bool) -> None:
    """After a flush: hear the verdicts of a tape, and raise for the first that has failed."""
    own = [each for each in unchecked if each.tape is tape]
    for position, verdict in enumerate(own):
        if spares_latest and verdict is own[-1] and verdict.can_wait:
            return
        if not verdict.passes():
            error = verdict.error()
            assert error is not None
            for each in reversed(own[position:]):
                each.void(error, is_inherited=each is not verdict)
            raise copy.copy(error) from None  # a guard of the flush may have raised the same
        verdict._forget()


@atexit.register
def _report_failures() -> None:
    for verdict in unchecked:
        if not verdict.passes() and (error := verdict.error()):
            leaving.fail()
            print("A check failed in the last step, whose update was left out:", file=sys.stderr)
            traceback.print_exception(error)


forks.in_child(unchecked.clear)
