"""What a tape holds between two flushes: ops, their inputs, checks that wait, and how to take writes back."""

from __future__ import annotations

import copy
import dataclasses
import functools
import sys
import weakref
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import place
from ..base import meshes
from ..ir.kernel import Kernel
from ..ir.plan import Graph, Node
from ..ir.value import Producer, Value, Zeros
from ..passes.spread import Spread
from ..passes.subnormals import is_subnormal

# Past its budget a tape is cut where its first op comes round again, so that a loop yields equal graphs;
# at `OVERDRAFT` times the budget it is cut anywhere. A training step is worth keeping whole for longer.
INFERENCE_BUDGET = 128 << 20
TRAINING_BUDGET = 2 << 30
OVERDRAFT = 4
_NEGLIGIBLE_BYTES = 32 << 10


class Guard(NamedTuple):
    """A check that waits for a flush. If `diagnose` returns an error, all that follows `slots` is void."""

    slots: Sequence[int]
    evidence: Value
    diagnose: Callable[[np.ndarray], Exception | None]
    # The evidence is int64, and passes exactly if no element is below this. So the elementwise minimum of two
    # pieces holds the faults of both.
    least: ArrayLike | None = None

    def found(self, computed: Mapping[int, Any]) -> Any:
        """The array of its evidence. `computed` has that by slot, if it is pending."""
        return computed[self.evidence.slot] if self.evidence.data is None else self.evidence.data

    def error(self, computed: Mapping[int, Any] = {}) -> Exception | None:
        return self.diagnose(meshes.to_host(self.found(computed)))


def first_error(guards: Iterable[Guard], computed: Mapping[int, Any] = {}) -> Exception | None:
    return next(filter(None, (each.error(computed) for each in guards)), None)


@dataclasses.dataclass
class Progress:
    """What has been done together with other ranks, and so must not be done again. Twins share it."""

    computed: dict[int, Any] = dataclasses.field(default_factory=dict)
    # The slots of each node that has communicated, and the number of ops that have run on the mesh.
    collectives: set[range] = dataclasses.field(default_factory=set)
    mesh_ops: int = 0
    error: Exception | None = None


def _reference_counts(objects: list[Any]) -> list[int]:
    return list(map(sys.getrefcount, objects))


_HELD_BY_LIST_ALONE = _reference_counts([object()])[0]
# By id, the device arrays that outside code has seen. It may hold other arrays over the same memory.
lent: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()


class Wholes:
    """The arrays that a program of all ranks gave last, each of which holds this rank's array.

    The next step would else have to build them again, which takes as long as recording it.
    """

    def __init__(self, wholes: Sequence[Any] = (), mesh: Any = None) -> None:
        self.mesh, owns = mesh, [each.addressable_data(0) for each in wholes]
        self.by_id = {id(own): (own, whole) for own, whole in zip(owns, wholes)}
        self.references = min(_reference_counts(owns), default=0) - _HELD_BY_LIST_ALONE


class _Latest:
    wholes = Wholes()


latest = _Latest()


class Recording:
    """The ops recorded since the last flush."""

    # Set for a flush whose program decides on the guards itself; see `verdicts.py`.
    verdict: Any = None

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        # Weak, so that a flush can tell which results are still wanted.
        self.results: list[weakref.ref[Value]] = []
        self.leaves: list[Any] = []
        self.leaf_slots: dict[int, int] = {}
        self.scalars: list[int] = []
        self.subnormals: tuple[int, ...] = ()
        self.host_arrays: list[tuple[int, weakref.ref[Value]]] = []
        self.guards: list[Guard] = []
        # Each write, as its storage, the slot written, and the value before or its slot. Between them, functions
        # that are given the ids of the storages whose next write is void.
        self.undo: list[tuple[weakref.ref[Any], int, Value | int] | Callable[[set[int]], None]] = []
        self.first: Kernel | None = None
        self.load, self.load_limit = 0, OVERDRAFT * INFERENCE_BUDGET
        self.first_tracked: weakref.ref[Value] | None = None
        self.step_ended = False
        self.backward_ended = False
        self.spread: Spread | None = None
        # Where its ops run; None for the first place.
        self.place: place.Place | None = None

    @functools.cached_property
    def progress(self) -> Progress:
        return Progress()

    def add_leaf(self, value: Value, data: Any) -> int:
        leaf = len(self.leaves)
        self.leaves.append(data)
        if type(data) is np.ndarray:
            if data.size == 1 and data.dtype.kind != "i" and is_subnormal(data):
                self.subnormals += (leaf,)
            if not data.ndim:
                self.scalars.append(leaf)
            elif type(value) is not Zeros:
                self.host_arrays.append((leaf, weakref.ref(value)))
                if data.nbytes > _NEGLIGIBLE_BYTES:
                    self.load += data.nbytes // place.traits().input_bytes_per_load
        self.leaf_slots[id(data)] = ~leaf
        return ~leaf

    def may_end(self) -> bool:
        """Whether to cut now: asked when a limit is reached, and when the first kernel comes again."""
        if self.step_ended or self.load >= self.load_limit:
            return True
        # If the first op with a history has been dropped, no backward is coming: this is an evaluation.
        awaits_backward = self.first_tracked is not None and self.first_tracked() is not None
        return self.backward_ended or self.load >= (TRAINING_BUDGET if awaits_backward else INFERENCE_BUDGET)

    def unshared_leaves(self) -> set[int]:
        """The leaves whose memory may be reused: nothing else holds them, and no failed check could need them."""
        if self.guards and self.verdict is None:
            return set()
        wholes, counts = latest.wholes, _reference_counts(self.leaves)
        if wholes.by_id:
            counts = [
                n - wholes.references * (key in wholes.by_id) for n, key in zip(counts, map(id, self.leaves))
            ]
        alone = {leaf for leaf, count in enumerate(counts) if count == _HELD_BY_LIST_ALONE}
        return {leaf for leaf in alone if id(self.leaves[leaf]) not in lent} if lent else alone

    def note_write(self, storage: Any, before: Value, value: Value) -> None:
        """`storage` goes from `before` to the pending `value`. Holding `before` would stop its reuse."""
        kept: Value | int = before
        if before.data is not None:
            kept = self.leaf_slots.get(id(before.data), before)
        elif before.producer is value.producer and not self.guards:
            kept = before.slot
        self.undo.append((weakref.ref(storage), value.slot, kept))

    def evidence(self) -> Graph:
        """The graph that gives what the guards still wait for."""
        pending = {each.evidence.slot for each in self.guards if each.evidence.data is None}
        return Graph(tuple(self.nodes), tuple(sorted(pending)), ())

    def drop_guards(self, tape: Producer) -> None:
        """All checks pass, so the pending values that were kept for a failure need not come out of the step."""
        self.guards = []
        for position, entry in enumerate(self.undo):
            if not isinstance(entry, tuple) or not isinstance(before := entry[2], Value):
                continue
            if before.data is None and before.producer is tape:
                self.undo[position] = (entry[0], entry[1], before.slot)

    def writes(self) -> list[tuple[weakref.ref[Any], int, Value | int]]:
        return [each for each in self.undo if isinstance(each, tuple)]

    def take_back(self, failed: Container[int], computed: Mapping[int, Any]) -> None:
        """Give each storage whose value is among the `failed` slots the last one that is not."""
        void: set[int] = set()
        for entry in reversed(self.undo):
            if not isinstance(entry, tuple):
                entry(void)
                void.clear()
                continue
            storage, slot, before = entry[0](), entry[1], entry[2]
            (void.add if slot in failed else void.discard)(id(storage))
            if storage is None or slot not in failed or not storage.value.failed:
                continue
            if isinstance(before, Value):
                storage.replace(before)
            elif before < 0:
                storage.replace(Value(self.leaves[~before]))
            elif before in computed and before not in failed:
                storage.replace(Value(computed[before]))

    def drop_unfinished(self) -> None:
        """Forget the results of an op whose recording was cut short."""
        count = sum(len(node[0].outputs) for node in self.nodes)
        if self.spread is not None:
            self.spread.slots -= set(range(count, len(self.results)))
        del self.results[count:]

    def twin(self) -> Recording:
        """A copy to compute from, which leaves this one as it is. Both hold the leaves, so none is overwritten."""
        twin = copy.copy(self)
        twin.progress, twin.verdict, twin.guards = self.progress, None, self.guards.copy()
        twin.results, twin.leaves, twin.leaf_slots = self.results.copy(), self.leaves.copy(), {}
        if self.spread is not None:
            twin.spread = copy.copy(self.spread)
            twin.spread.slots = self.spread.slots.copy()
        twin.drop_unfinished()
        return twin
