"""Cuts some nodes out of a graph, numbered so that the same work gives the same graph wherever it stood."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from ..ir.kernel import Pullback
from ..ir.plan import Graph, Node, primal_node
from .subnormals import is_subnormal


@dataclasses.dataclass(frozen=True, eq=False)
class Part:
    """`inputs` has the whole's slot for each of the part's leaves, and `slots` that for each of its results."""

    nodes: tuple[Node, ...]
    inputs: Sequence[int]
    slots: Sequence[int]

    def positions(self, slots: Collection[int]) -> tuple[int, ...]:
        """The part's own numbers for those of the whole's `slots` that it computes."""
        return tuple(own for own, slot in enumerate(self.slots) if slot in slots)

    def graph(self, outputs: tuple[int, ...], arrays: Sequence[Any]) -> Graph:
        on_host = [(leaf, each) for leaf, each in enumerate(arrays) if type(each) is np.ndarray]
        scalars = tuple(leaf for leaf, each in on_host if not each.ndim)
        return Graph(self.nodes, outputs, scalars, None, tuple(k for k, each in on_host if is_subnormal(each)))

    @functools.cached_property
    def outline(self) -> str:
        """A digest of the ops' names, types and wiring, which is the same on any host."""
        steps = [(node[0].name, [(s, d.name) for s, d, _ in node[0].outputs], node[1:]) for node in self.nodes]
        return hashlib.sha256(repr(steps).encode()).hexdigest()


def cut(numbered: Sequence[tuple[Node, range]], apart: bool = False) -> Part:
    """With `apart`, two ops never share a leaf, but for an op and its pullback."""
    own: dict[Hashable, int] = {}
    inputs: list[int] = []
    slots: list[int] = []
    nodes = []
    for node, outputs in numbered:
        primal, wired = primal_node(node) if apart and isinstance(node[0], Pullback) else node, []
        for position, slot in enumerate(node[1:], 1):
            is_inner = own.get(slot, -1) >= 0
            key = (primal if position < len(primal) else node, position) if apart and not is_inner else slot
            if key not in own:
                own[key] = ~len(inputs)
                inputs.append(slot)
            wired.append(own[key])
        nodes.append((node[0], *wired))
        own.update(zip(outputs, range(len(slots), len(slots) + len(outputs))))
        slots += outputs
    return Part(tuple(nodes), inputs, slots)


def arrays_at(slots: Sequence[int], leaves: Sequence[Any], computed: Mapping[int, Any]) -> list[Any]:
    return [leaves[~slot] if slot < 0 else computed[slot] for slot in slots]
