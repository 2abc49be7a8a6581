"""Drops the nodes that nothing needs."""

from __future__ import annotations

from collections.abc import Iterable

from ..opset.graph import CALL, SAME_AS, Block, Graph, Node, names_in

_EFFECTS = frozenset({"assert", "print", "assign_out_", "array_write_"})
# The attribute of an assertion that only a decomposition needs.
GUARD = "is_guard"


def has_effect(node: Node) -> bool:
    inner = (each for block in node.blocks for each in block.nodes)
    return node.type in _EFFECTS or bool(node.attributes.get("has_effect")) or any(map(has_effect, inner))


def _sweep(block: Block, live: set[str]) -> None:
    kept = []
    for node in reversed(block.nodes):
        made = names_in(node.outputs)
        if node.type == "yield" or not live.isdisjoint(made) or has_effect(node):
            if node.type != SAME_AS:
                live.difference_update(made)
            live.update(names_in(node.inputs))
            for inner in node.blocks:
                _sweep(inner, live)
            kept.append(node)
    block.nodes = kept[::-1]


def prune(graph: Graph, also: Iterable[str] = ()) -> None:
    """Keep what the outputs, the effects and the variables in `also` need."""
    _sweep(graph.block, {*graph.fetches, *also})
    used = {*graph.feeds, *graph.fetches, *also}
    for node in graph.block.walk():
        used.update(names_in(node.inputs), names_in(node.outputs), *(each.arguments for each in node.blocks))
    graph.variables = {name: each for name, each in graph.variables.items() if name in used}
    graph.weights = {name: each for name, each in graph.weights.items() if name in used}


def keep_decompositions(graph: Graph) -> None:
    """Forget which calls the nodes came from."""
    for block in graph.blocks():
        block.nodes = [node for node in block.nodes if node.type != SAME_AS]


def restore_calls(graph: Graph) -> None:
    """Replace each decomposition by the call that it stands for."""
    nodes = list(graph.block.walk())
    if not any(node.type == SAME_AS for node in nodes):
        return
    read = {name for node in nodes for name in names_in(node.inputs)}.union(graph.fetches)
    ends = [names_in(node.outputs) for node in graph.block.nodes]
    unread = [name for made in ends if read.isdisjoint(made) for name in made]
    for block in graph.blocks():
        block.nodes = [node for node in block.nodes if not node.attributes.get(GUARD)]
    for node in nodes:
        node.type = CALL if node.type == SAME_AS else node.type
    prune(graph, [*unread, *(name for name, each in graph.variables.items() if each.persistable)])
