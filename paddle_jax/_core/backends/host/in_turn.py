"""Runs a graph kernel by kernel. For a graph that comes once, a plan costs more than it saves."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...ir.blank import Blank, Numbers
from ...ir.kernel import Kernel, Pullback
from ...ir.plan import Graph, Node, primal_node
from ...ir.routine import Instruction
from .interpreter import Interpreter, needs_sizes

Program: TypeAlias = Callable[[Iterable[Any]], Sequence[Any]]
# A program and the slots of its inputs, where None is one that it ignores; those that nothing reads after it; its
# results, where None is one that nothing reads.
_Call: TypeAlias = tuple[Program, list[int | None], set[Any], list[int | None]]


class _Concrete(dict[Instruction, Instruction]):
    """The instructions of a blank, filled in with one kernel's numbers as they are asked for."""

    __slots__ = ("_fillers", "_numbers")

    def __init__(self, blank: Blank, numbers: Numbers) -> None:
        self._fillers, self._numbers = blank.fillers, numbers

    def __missing__(self, general: Instruction) -> Instruction:
        fill = self._fillers.get(general)
        found = self[general] = general if fill is None else fill(self._numbers)
        return found


def _program(kernel: Kernel, blank: Blank) -> Program:
    """One interpreter serves all sizes, unless it would overlook some that only a parameter holds."""
    if blank.prepared is None:
        blank.prepared = all(map(needs_sizes, blank.sized_params)) and Interpreter(blank.routine)
    if not blank.is_general:
        return blank.prepared  # type: ignore[no-any-return]
    found = kernel.programs.get(blank)
    if found is None:
        if blank.prepared:
            found = functools.partial(blank.prepared, concrete=_Concrete(blank, kernel.numbers).__getitem__)
        else:
            found = Interpreter(blank.fill(kernel.numbers))
        kernel.programs[blank] = found
    return found  # type: ignore[no-any-return]


def _calls(graph: Graph) -> list[_Call]:
    """From the last to the first. A kernel whose pullback follows also gives that one's residuals."""
    calls: list[_Call] = []
    needed, nodes = {None, *graph.outputs}, list(graph.numbered())
    spare_slots = itertools.count(nodes[-1][1].stop if nodes else 0)
    earliest = dict(zip(reversed(graph.nodes), range(len(nodes) - 1, -1, -1)))
    owed: dict[Node, tuple[Pullback, list[int]]] = {}

    def call(kernel: Kernel, blank: Blank, inputs: Sequence[int], outputs: Sequence[int]) -> None:
        read = [slot if is_read else None for slot, is_read in zip(inputs, blank.reads)]
        kept, dying = [slot if slot in needed else None for slot in outputs], set(read) - needed
        needed.update(dying)
        calls.append((_program(kernel, blank), read, dying, kept))

    for position in range(len(nodes) - 1, -1, -1):
        node, outputs = nodes[position]
        kernel, is_wanted = node[0], not needed.isdisjoint(outputs)
        if owed and node in owed:
            pullback, saved = owed.pop(node)
            halves = pullback.host_halves
            if is_wanted:
                call(pullback, halves.forward, node[1:], [*outputs, *saved])
            elif saved:
                call(pullback, halves.residuals, node[1:], saved)
        elif is_wanted and isinstance(kernel, Pullback):
            primal, halves = primal_node(node), kernel.host_halves
            saved = list(itertools.islice(spare_slots, halves.saved))
            if earliest.get(primal, position) < position:
                owed.setdefault(primal, (kernel, saved))
            is_owed = primal in owed and owed[primal][0] is kernel
            saved = owed[primal][1] if is_owed else saved
            call(kernel, halves.backward, [*saved, *node[len(primal) :]], outputs)
            if saved and not is_owed:
                call(kernel, halves.residuals, primal[1:], saved)
        elif is_wanted:
            call(kernel, kernel.host_routine, node[1:], outputs)
    return calls


def run(graph: Graph, leaves: Sequence[Any]) -> list[Any]:
    calls = _calls(graph)
    used = itertools.chain(graph.outputs, *(dying for _, _, dying, _ in calls))
    arrays: dict[int | None, Any] = {slot: np.asarray(leaves[~slot]) for slot in used if slot < 0}
    arrays[None], read, zeros = None, arrays.__getitem__, itertools.repeat(0)
    for program, inputs, dying, outputs in reversed(calls):
        arguments = list(map(read, inputs))
        for slot in dying:
            del arrays[slot]
        # They are handed over, not shared, so that a write can reuse an array that dies here.
        arrays.update(zip(outputs, program(map(arguments.pop, zeros))))
        arrays[None] = None
    return [arrays[slot] for slot in graph.outputs]
