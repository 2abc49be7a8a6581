"""Lets an update overwrite the array that it replaces."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import operator
from collections.abc import Collection
from typing import Any

from pallas_kernels import fence

from ..ir.plan import Graph
from ..ir.routine import Routine, rewritable, traced
from . import tie

_READERS = frozenset({"dot_general", "conv_general_dilated", "scan"})
_VIEWS = frozenset({"reshape", "squeeze", "transpose", "broadcast_in_dim"})
_LARGE_ELEMENTS = 1 << 16


def reusable_leaves(graph: Graph, candidates: set[int]) -> dict[int, int]:
    """For each output that updates a leaf nobody else holds, as an optimizer's do: output position -> leaf.

    A leaf goes to the last op that reads it. Given to an earlier one, such as its gradient, it would need a copy.
    """
    positions, pairs = {slot: position for position, slot in enumerate(graph.outputs)}, {}
    for (kernel, *inputs), outputs in reversed(list(graph.numbered())):
        for slot, kind in zip(outputs, kernel.outputs):
            if slot in positions:
                matches = (~each for each, other in zip(inputs, kernel.inputs) if other == kind)
                leaf = next((each for each in matches if each in candidates), None)
                if leaf is not None:
                    candidates.remove(leaf)
                    pairs[positions[slot]] = leaf
    return dict(sorted(pairs.items()))


@rewritable("wait")
def _wait(array: Any, awaited: Any) -> Any:
    """`array`, once `awaited` exists."""
    # XLA would else compute the one element apart, or keep the whole of `awaited` until the update.
    return tie.after(array, [fence(fence(awaited)[(0,) * awaited.ndim])])


def after_readers(routine: Routine, donated: Collection[int]) -> Routine:
    """`routine`, with the update of each large `donated` input waiting for the products that read it.

    Where the two could run in either order, XLA copies the weight on every step.
    """
    ordered = dataclasses.replace(routine, steps=[], constants=routine.constants.copy())
    sources = {variable: variable for variable in donated}
    last_uses = {variable: step for step in routine.steps for variable in step.inputs if variable in sources}
    # Each product has a bit. For each input, its products; for each variable, the bits of those that it follows.
    readers: dict[int, list[tuple[int, int, Any]]] = {variable: [] for variable in donated}
    follows: dict[int, int] = {}
    bits = (1 << count for count in itertools.count())
    for step in routine.steps:
        instruction, inputs = step.instruction, list(step.inputs)
        before = functools.reduce(operator.or_, (follows.get(each, 0) for each in inputs), 0)
        for position, (variable, kind) in enumerate(zip(step.inputs, instruction.operands)):
            if variable not in sources or kind.size < _LARGE_ELEMENTS:
                continue
            if instruction.primitive.name in _VIEWS:
                sources[step.outputs[0]] = sources[variable]
            elif instruction.primitive.name in _READERS and instruction.results[0].size:
                before |= (bit := next(bits))
                readers[sources[variable]].append((bit, step.outputs[0], instruction.results[0]))
            elif last_uses.get(variable) is step:
                for bit, result, awaited in readers[variable]:
                    if not bit & before:
                        waiting = traced(_wait, kind, awaited)
                        (inputs[position],) = ordered.append(waiting, [inputs[position], result])
        follows.update(dict.fromkeys(step.outputs, before))
        ordered.steps.append(step._replace(inputs=tuple(inputs)))
    return ordered
