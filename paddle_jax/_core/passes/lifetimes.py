"""When each array of a graph that runs node by node may be dropped."""

from __future__ import annotations

from collections.abc import Iterable

from ..ir.plan import Graph, Node


def with_last_uses(graph: Graph, kept: Iterable[int] = ()) -> list[tuple[Node, range, set[int]]]:
    """Each live node, the slots of its outputs, and those that nothing needs once it has run."""
    later, found = {*graph.outputs, *kept}, []
    for node, outputs in reversed(graph.live_nodes()):
        dead = {*node[1:], *outputs} - later
        later |= dead
        found.append((node, outputs, dead))
    return found[::-1]
