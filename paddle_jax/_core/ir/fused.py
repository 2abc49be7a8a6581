"""A graph as one kernel. NumPy's routines for it and for its gradient are spliced from those of its parts."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp

from . import templates
from .blank import Blank, BlankHalves
from .kernel import Kernel, Pullback, halves_of
from .plan import Graph, Node, make_plan
from .routine import Routine
from .value import ArrayType


class Parts(NamedTuple):
    """The graph's leaves are the kernel's inputs, then `constants`."""

    graph: Graph
    constants: Sequence[Any]
    # For each input of each node, and for each output: the slot that gets its gradient, if any does.
    links: Sequence[Sequence[int | None]]
    output_links: Sequence[int | None]


def _spliced(graph: Graph, count: int, constants: Sequence[Any], for_host: bool, more: int = 0) -> Routine:
    """The leaves are `count` inputs, the constants, and `more` inputs."""
    routine = Routine()
    leaves = routine.new_variables(count + len(constants) + more)
    routine.inputs = [*leaves[:count], *leaves[count + len(constants) :]]
    routine.constants = dict(zip(leaves[count:], constants))
    computed = tuple(slot for slot in graph.outputs if slot >= 0)
    plan = make_plan(graph._replace(outputs=computed), for_host)
    results = dict(zip(computed, routine.append(plan.routine, [leaves[leaf] for leaf in plan.leaves])))
    routine.outputs = [results[slot] if slot >= 0 else leaves[~slot] for slot in graph.outputs]
    return routine


class Fused(Kernel):
    """Splices its parts only when asked, so that a new size traces none of them until it is compiled."""

    parts: Parts

    @functools.cached_property
    def routine(self) -> Routine:
        return _spliced(self.parts.graph, len(self.inputs), self.parts.constants, for_host=False)

    @functools.cached_property
    def host_routine(self) -> Blank:
        return Blank(_spliced(self.parts.graph, len(self.inputs), self.parts.constants, for_host=True))

    def _new_pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        return _FusedPullback(self, wanted, given)


def _sum(x: Any, y: Any) -> list[Any]:
    return [x + y]


def _zeros(x: Any) -> list[Any]:
    return [jnp.zeros(x.shape, x.dtype)]


def _with_gradients(kernel: Fused, wanted: Sequence[int], given: Sequence[int]) -> Graph:
    """The kernel's graph and its backward pass. The last leaves are the gradients of the `given` outputs."""
    graph, constants, links, output_links = kernel.parts
    numbered, reached = list(graph.numbered()), {~leaf for leaf in wanted}
    for (_, outputs), own in zip(numbered, links):
        if not reached.isdisjoint(own):
            reached.update(outputs)
    nodes: list[Node] = list(graph.nodes)
    free = numbered[-1][1].stop if numbered else 0
    gradients: dict[int | None, int] = {}

    def record(part: Kernel, *slots: int) -> range:
        nonlocal free
        nodes.append((part, *slots))
        return range(free, free := free + len(part.outputs))

    def apply(function: Callable[..., Any], kind: ArrayType, *slots: int) -> int:
        return record(templates.cached(function.__name__, function, (kind,) * len(slots)), *slots)[0]

    def send(origin: int | None, gradient: int, kind: ArrayType) -> None:
        gradients[origin] = apply(_sum, kind, gradients[origin], gradient) if origin in gradients else gradient

    for leaf, output in enumerate(given, len(kernel.inputs) + len(constants)):
        send(output_links[output], ~leaf, kernel.outputs[output])
    for (node, outputs), own in zip(reversed(numbered), reversed(links)):
        arrived = tuple(i for i, slot in enumerate(outputs) if slot in gradients)
        passed = tuple(i for i, origin in enumerate(own) if origin in reached)
        if arrived and passed:
            pullback = node[0].pullback(passed, arrived)
            results = record(pullback, *node[1:], *(gradients[outputs[i]] for i in arrived))
            for position, result, kind in zip(passed, results, pullback.outputs):
                send(own[position], result, kind)
    found = [gradients[~i] if ~i in gradients else apply(_zeros, kernel.inputs[i], ~i) for i in wanted]
    return Graph(tuple(nodes), (*graph.outputs, *found), ())


class _FusedPullback(Pullback):
    def _host_halves(self) -> BlankHalves:
        primal, wanted, given = self.key
        count, graph = len(primal.inputs), _with_gradients(primal, wanted, given)
        whole = _spliced(graph, count, primal.parts.constants, for_host=True, more=len(given))
        return BlankHalves(halves_of(whole, primal), len(primal.outputs))
