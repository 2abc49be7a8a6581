"""Turns what a tape recorded into one routine."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from . import cost
from .kernel import Kernel, Pullback
from .routine import Routine
from .value import ArrayType

# A kernel, then the slot of each input. Slot `~i` is leaf `i`; the others count the nodes' outputs in order.
Node: TypeAlias = tuple[Any, ...]


class MeshLayout(NamedTuple):
    """The PartitionSpec of each leaf and output of a graph; None for a dense leaf, or to let XLA choose.

    An uneven or partial leaf has its `packing.Form`.
    """

    mesh: Any
    leaves: tuple[Any, ...]
    outputs: tuple[Any, ...]
    # Whether each device works on arrays of its own, and only collectives pass between them.
    is_per_rank: bool = False


class Graph(NamedTuple):
    """Everything that decides what a flush computes. Equal graphs share one executable."""

    nodes: tuple[Node, ...]
    outputs: tuple[int, ...]
    # The leaves that are single numbers on the host.
    scalars: tuple[int, ...]
    layout: MeshLayout | None = None
    # The leaves that are single subnormal numbers.
    subnormals: tuple[int, ...] = ()

    @classmethod
    def of(cls, kernel: Any) -> Graph:
        """One kernel alone, with a leaf for each input."""
        node = (kernel, *(~leaf for leaf in range(len(kernel.inputs))))
        return cls((node,), tuple(range(len(kernel.outputs))), ())

    def numbered(self) -> Iterator[tuple[Node, range]]:
        """Each node with the slots of its outputs."""
        first = 0
        for node in self.nodes:
            last = first + len(node[0].outputs)
            yield node, range(first, last)
            first = last

    def descendants(self, slots: Iterable[int]) -> set[int]:
        found = set(slots)
        for node, outputs in self.numbered():
            if not found.isdisjoint(node[1:]):
                found.update(outputs)
        return found

    def live_nodes(self) -> list[tuple[Node, range]]:
        needed, live = set(self.outputs), []
        for node, outputs in reversed(list(self.numbered())):
            if not needed.isdisjoint(outputs):
                needed.update(node[1:])
                live.append((node, outputs))
        return live[::-1]

    def cost(self) -> cost.Cost:
        return cost.total([node[0].cost for node, _ in self.live_nodes()])


class Plan(NamedTuple):
    routine: Routine
    # Which leaf feeds each of the routine's inputs, and its type.
    leaves: Sequence[int]
    types: Sequence[ArrayType]


def primal_node(node: Node) -> Node:
    primal = node[0].primal
    return (primal, *node[1 : 1 + len(primal.inputs)])


def _traced(kernel: Kernel, half: str) -> Routine:
    return getattr(kernel.halves, half) if isinstance(kernel, Pullback) else kernel.routine  # type: ignore[no-any-return]


def _filled(kernel: Kernel, half: str) -> Routine:
    blank = getattr(kernel.host_halves, half) if isinstance(kernel, Pullback) else kernel.host_routine
    return blank.fill(kernel.numbers)


def make_plan(graph: Graph, for_host: bool = False) -> Plan:
    """One that is `for_host` traces no kernel that was looked up, and only NumPy can run it."""
    routine_of = functools.cache(_filled) if for_host else _traced
    nodes = graph.live_nodes()
    pullbacks = {primal_node(node): node[0] for node, _ in nodes if isinstance(node[0], Pullback)}
    routine = Routine()
    variables: dict[int, int] = {}
    leaf_types: dict[int, ArrayType] = {}
    residuals: dict[tuple[Pullback, Node], list[int]] = {}

    def forward(pullback: Pullback, node: Node) -> list[int]:
        results = routine.append(routine_of(pullback, "forward"), [variables[slot] for slot in node[1:]])
        residuals[pullback, node] = results[len(node[0].outputs) :]
        return results

    for node, outputs in nodes:
        kernel, *slots = node
        for slot, kind in zip(slots, kernel.inputs):
            if slot not in variables:
                (variables[slot],) = routine.new_variables(1)
                leaf_types[slot] = kind
        if node in pullbacks:
            results = forward(pullbacks[node], node)
        elif isinstance(kernel, Pullback):
            primal = primal_node(node)
            if (kernel, primal) not in residuals:
                forward(kernel, primal)
            cotangents = [variables[slot] for slot in node[len(primal) :]]
            results = routine.append(routine_of(kernel, "backward"), residuals[kernel, primal] + cotangents)
        else:
            results = routine.append(routine_of(kernel, ""), [variables[slot] for slot in slots])
        variables.update(zip(outputs, results))

    routine.outputs = [variables[slot] for slot in graph.outputs]
    routine.steps, used = routine.needed(routine.outputs)
    routine.constants = {variable: each for variable, each in routine.constants.items() if variable in used}
    leaves = [slot for slot in leaf_types if variables[slot] in used]
    routine.inputs = [variables[slot] for slot in leaves]
    return Plan(routine, [~slot for slot in leaves], [leaf_types[slot] for slot in leaves])
