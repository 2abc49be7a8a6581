"""Runs a graph kernel by kernel. For a graph that comes seldom, a plan costs more than it saves."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...ir.blank import Blank
from ...ir.kernel import Kernel, Pullback
from ...ir.plan import Graph, Node
from .interpreter import Interpreter
from .rules import form_of, needs_sizes

Program: TypeAlias = Callable[[list[Any]], list[Any]]
# A program; the slots of its inputs, and those that die there; those of its results, and those that nothing reads.
_Call: TypeAlias = tuple[Program, Sequence[int], Collection[int], Sequence[int], Collection[int]]


def _program(kernel: Kernel, blank: Blank) -> Program:
    """One interpreter serves all sizes, unless it would overlook some that only a parameter holds."""
    if blank.prepared is None:
        blank.prepared = all(map(needs_sizes, blank.sized_params)) and Interpreter(blank.routine)
    prepared, numbers = blank.prepared or Interpreter(blank.fill(kernel.numbers)), kernel.numbers
    forms = [form_of(blank.fillers[each](numbers) if each in blank.fillers else each) for each in prepared.sized]
    found = kernel.programs[blank] = functools.partial(prepared.run, forms)
    return found


def _calls(graph: Graph) -> tuple[list[_Call], int, set[int]]:
    """From the last to the first, with the count of slots and those that are read.

    A kernel whose pullback follows also gives that one's residuals.
    """
    calls: list[_Call] = []
    nodes = graph.nodes
    firsts = [0, *itertools.accumulate([len(node[0].outputs) for node in nodes])]
    empty, free = firsts[-1], firsts[-1] + 1
    needed = {empty, *graph.outputs}
    earliest = dict(zip(reversed(nodes), range(len(nodes) - 1, -1, -1)))
    owed: dict[Node, tuple[Pullback, range]] = {}

    def call(kernel: Kernel, blank: Blank, inputs: Sequence[int], outputs: Sequence[int]) -> None:
        if blank.ignored:
            inputs = list(inputs)
            for position in blank.ignored:
                inputs[position] = empty
        unread, dying = () if needed.issuperset(outputs) else set(outputs) - needed, set(inputs) - needed
        needed.update(dying)
        calls.append((kernel.programs.get(blank) or _program(kernel, blank), inputs, dying, outputs, unread))

    for position in range(len(nodes) - 1, -1, -1):
        node, outputs = nodes[position], range(firsts[position], firsts[position + 1])
        kernel, is_wanted = node[0], not needed.isdisjoint(outputs)
        if owed and (debt := owed.pop(node, None)):
            pullback, saved = debt
            if is_wanted:
                call(pullback, pullback.host_halves.forward, node[1:], [*outputs, *saved])
            elif saved:
                call(pullback, pullback.host_halves.residuals, node[1:], saved)
        elif is_wanted and isinstance(kernel, Pullback):
            halves, count = kernel.host_halves, len(kernel.primal.inputs) + 1
            primal, saved = (kernel.primal, *node[1:count]), range(free, free := free + halves.saved)
            is_owed = False
            if saved and earliest.get(primal, position) < position:
                first, its_saved = owed.setdefault(primal, (kernel, saved))
                is_owed, saved = first is kernel, its_saved if first is kernel else saved
            call(kernel, halves.backward, [*saved, *node[count:]], outputs)
            if saved and not is_owed:
                call(kernel, halves.residuals, node[1:count], saved)
        elif is_wanted:
            call(kernel, kernel.host_routine, node[1:], outputs)
    return calls, free, needed


def run(graph: Graph, leaves: Sequence[Any]) -> list[Any]:
    calls, count, used = _calls(graph)
    # The slot of a leaf counts from the end.
    arrays: list[Any] = [None] * count
    arrays += [np.asarray(leaves[~slot]) if slot in used else None for slot in range(-len(leaves), 0)]
    read = arrays.__getitem__
    while calls:
        program, inputs, dying, outputs, unread = calls.pop()
        arguments = list(map(read, inputs))
        for slot in dying:
            arrays[slot] = None
        results = program(arguments)
        for slot in reversed(outputs):
            arrays[slot] = results.pop()
        for slot in unread:
            arrays[slot] = None
    return list(map(read, graph.outputs))
