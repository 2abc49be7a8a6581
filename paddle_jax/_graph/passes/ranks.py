"""Which axes `squeeze` drops depends on the sizes, but most ops of a graph are written for one rank."""

from __future__ import annotations

from ..opset.graph import SAME_AS, Graph, Node, names_in

# Their attributes name no axis, so they do to any rank what the call that they stand for does.
_FOR_ANY_RANK = frozenset(
    """abs add assign cast clip divide exp gelu hardsigmoid hardswish leaky_relu log matmul maximum minimum
    multiply pow relu relu6 scale sigmoid silu sqrt subtract swish tanh""".split()  # noqa: SIM905
)


def _takes_any_rank(node: Node) -> bool:
    is_last_axis = node.type in ("softmax", "log_softmax") and node.attributes["axis"] == -1
    return node.type in _FOR_ANY_RANK or is_last_axis


def relied_on(graph: Graph) -> set[str]:
    """The variables whose rank matters to some op further on."""
    matters = set[str]()
    for node in reversed([node for node in graph.block.walk() if node.type != SAME_AS]):
        if not _takes_any_rank(node) or not matters.isdisjoint(names_in(node.outputs)):
            matters.update(names_in(node.inputs))
    return matters
