"""Finds, for a graph that is new to an accelerator, a program that it can share with earlier ones.

Those differ from it in their sizes, or also in a light first or last part, which the host then computes: a
detector's loss has other ops for each number of boxes.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np

from ..base.cache import Cache
from ..ir import outline
from ..ir.plan import Graph, Node
from ..passes import parts
from .numpy import Numpy
from .protocol import Backend, Build, work_of
from .xla.buckets import Call, Family, Request
from .xla.executable import Executable

_Nodes: TypeAlias = Sequence[tuple[Node, range]]
# NumPy serves a graph that it finishes, transfers included, well before one op would be compiled.
LIGHT_SECONDS, _TRANSFER_SECONDS_PER_BYTE = 0.02, 1e-9
# An end goes to the host once it has had this many forms, if it is about light.
_FEWEST_FORMS, _HEAVIEST_END = 3, 5


def host_seconds(graph: Graph) -> float:
    """An estimate for NumPy, with all that would cross between the host and the device."""
    nodes = graph.live_nodes()
    kinds = {slot: kind for node, _ in nodes for slot, kind in zip(node[1:], node[0].inputs) if slot < 0}
    moved = sum(math.prod(each.shape) * each.dtype.itemsize for each in kinds.values())
    moved += sum(node[0].output_bytes for node, _ in nodes)
    return graph.cost().seconds + moved * _TRANSFER_SECONDS_PER_BYTE


class _Piece(NamedTuple):
    """Some nodes as a graph of their own, with the whole's slots for its leaves and outputs."""

    graph: Graph
    inputs: Sequence[int]
    outputs: Sequence[int]


def _piece(graph: Graph, nodes: _Nodes, start: int, stop: int) -> _Piece:
    part, scalars = parts.cut(nodes[start:stop]), set(graph.scalars)
    outputs = part.positions({*graph.outputs, *itertools.chain(*[node[1:] for node, _ in nodes[stop:]])})
    own = Graph(part.nodes, outputs, tuple(leaf for leaf, slot in enumerate(part.inputs) if ~slot in scalars))
    return _Piece(own, part.inputs, [part.slots[each] for each in outputs])


def _on_host(piece: _Piece, arrays: dict[int, Any]) -> None:
    if piece.outputs:
        run = Numpy().cold(piece.graph, is_new=True)
        arrays.update(zip(piece.outputs, run([arrays[slot] for slot in piece.inputs])))


def _run(pieces: Sequence[_Piece], call: Call, outputs: Sequence[int], leaves: Sequence[Any]) -> Any:
    head, core, tail = pieces
    arrays = {~leaf: each for leaf, each in enumerate(leaves)}
    _on_host(head, arrays)
    spared = {slot: np.array(arrays[slot]) for slot in tail.inputs if slot < 0}  # the program may overwrite them
    results, token = call([arrays[slot] for slot in core.inputs])
    arrays |= spared | dict(zip(core.outputs, results))
    _on_host(tail, arrays)
    return [arrays[slot] for slot in outputs], token


class Sharing:
    def __init__(self, backend: Backend, device: jax.Device) -> None:
        self._backend, self._device = backend, device
        self._families: Cache[Hashable, Family] = Cache(128)
        # By the ops from the first product to the last: the forms of what came before them, and after.
        self._ends: Cache[Hashable, tuple[set[Hashable], set[Hashable]]] = Cache(128)
        self._host_seconds: Cache[Hashable, float] = Cache(1024)

    def _stays_on_host(self, key: Hashable, seconds: float, price: float) -> bool:
        """Until that has cost as much as a compile."""
        spent = self._host_seconds[hash(key)] = (self._host_seconds.get(hash(key)) or 0.0) + seconds
        return spent < price

    def _pieces(self, graph: Graph, price: float) -> list[_Piece]:
        """What the host computes first, the program's part, and what the host computes last."""
        nodes = graph.live_nodes()
        cuts = [0, 0, len(nodes), len(nodes)]
        if products := [i for i, (node, _) in enumerate(nodes) if node[0].cost.in_products]:
            names, start, stop = tuple([outline.signature(n[0]) for n, _ in nodes]), products[0], products[-1] + 1
            heads, tails = self._ends.add(names[start:stop], lambda: (set(), set()))
            for side, forms, span in ((1, heads, (0, start)), (2, tails, (stop, len(nodes)))):
                if len(forms) < _FEWEST_FORMS:
                    forms.add(names[slice(*span)])
                if len(forms) == _FEWEST_FORMS:
                    seconds = host_seconds(_piece(graph, nodes, *span).graph)
                    if seconds < _HEAVIEST_END * LIGHT_SECONDS and self._stays_on_host(names, seconds, price):
                        cuts[side] = (start, stop)[side - 1]
        return [_piece(graph, nodes, *span) for span in itertools.pairwise(cuts)]

    def program(self, graph: Graph, unshared: Callable[[], Collection[int]], build: Build) -> Executable | None:
        price = self._backend.costs(work_of(graph)).compile
        head, core, tail = pieces = self._pieces(graph, price)
        name, numbers = outline.outline(core.graph), outline.numbers_of(core.graph)
        family = self._families.add(name, Family)
        if not family.note(numbers):
            seconds = host_seconds(graph)
            if seconds < LIGHT_SECONDS and self._stays_on_host(name, seconds, price):
                return None

        def own_unshared() -> set[int]:
            whole = unshared()
            return {leaf for leaf, slot in enumerate(core.inputs) if ~slot in whole}

        request = Request(core.graph, numbers, own_unshared, build, price, self._backend.surely_fits, self._device)
        found = family.program(request, is_needed=bool(head.graph.nodes or tail.graph.nodes))
        if found is None:
            return None
        program, call = found
        return program._replace(
            leaves=[~slot for leaf in program.leaves if (slot := core.inputs[leaf]) < 0],
            donated=[~slot for leaf in program.donated if (slot := core.inputs[leaf]) < 0],
            stand_in=functools.partial(_run, pieces, call, graph.outputs),
        )
