"""In a training graph, Paddle's backward ops give way to one "gradients" op."""

from __future__ import annotations

from ..opset.graph import Graph, Node, names_in

_OPTIMIZERS = ("sgd", "momentum", "adam", "adamw")
# Flags in ProgramDesc's `op_role`.
_BACKWARD, _LOSS = 0x1, 0x100


def _is_backward(node: Node) -> bool:
    return node.type.removesuffix("_").endswith("_grad")


def _marked_backward(nodes: list[Node]) -> tuple[str, list[Node], dict[str, str]] | None:
    """The loss, the backward ops, and what each gradient belongs to. A ProgramDesc marks all three."""
    roles = [each.attributes.get("op_role") for each in nodes]
    backward = [node for node, role in zip(nodes, roles) if role in (_BACKWARD, _BACKWARD | _LOSS)]
    seeds = [names_in(node.outputs) for node, role in zip(nodes, roles) if role == _BACKWARD | _LOSS]
    if len(seeds) != 1 or not seeds[0]:
        return None
    results = [name for node in backward for name in names_in(node.outputs) if name.endswith("@GRAD")]
    return seeds[0][0].removesuffix("@GRAD"), backward, {name: name.removesuffix("@GRAD") for name in results}


def _traced_backward(graph: Graph, nodes: list[Node]) -> tuple[str, list[Node], dict[str, str]] | None:
    """The same for PIR, where backward is what lies between `full_like(loss, 1)` and the parameters' gradients."""
    first = next(index for index, node in enumerate(nodes) if _is_backward(node))
    seed = next((node for node in reversed(nodes[:first]) if node.type == "full_like"), None)
    if seed is None:
        return None
    backward, inside, owners = [seed], set(names_in(seed.outputs)), dict[str, str]()
    for node in nodes[nodes.index(seed) + 1 :]:
        reads = names_in(node.inputs)
        owned = [owners[name] for name in reads if name in owners]
        if node.type.removesuffix("_") in _OPTIMIZERS:
            gradient = node.inputs.get(2 if node.type == "sgd_" else 1)
            if isinstance(gradient, str) and gradient in inside:
                owners[gradient] = reads[0]
            continue
        is_total = node.type == "add_n" and inside.issuperset(reads) and len(set(owned)) == 1
        if inside.isdisjoint(reads) or (owned and not is_total):
            continue
        if node.type == "full_like":  # a second backward pass, through the first
            return None
        backward.append(node)
        inside.update(names_in(node.outputs))
        owners.update(dict.fromkeys(names_in(node.outputs), owned[0]) if owned else _owners(graph, node))
    return names_in(seed.inputs)[0], backward, owners


def _owners(graph: Graph, node: Node) -> dict[str, str]:
    """A backward op gives its parameters' gradients last, in the order in which it takes the parameters."""
    kinds, found = graph.variables, {}
    trained = [name for name in names_in(node.inputs) if name in kinds and kinds[name].parameter]
    trained = [name for name in trained if _is_backward(node) and not kinds[name].stop_gradient]
    for name in reversed(names_in(node.outputs)):
        if trained and name in kinds and kinds[name].shape == kinds[trained[-1]].shape:
            found[name] = trained.pop()
    return found


def replace_backward(graph: Graph) -> None:
    """Leaves the graph alone unless it has one backward pass that feeds optimizer ops."""
    nodes, is_pir = graph.block.nodes, graph.format == "PIR"
    if not any(map(_is_backward, nodes)) or not any(node.type.removesuffix("_") in _OPTIMIZERS for node in nodes):
        return
    found = _traced_backward(graph, nodes) if is_pir else _marked_backward(nodes)
    if found is None:
        return
    (loss, backward, owners), dropped = found, set(found[1])
    kept = [node for node in nodes if node not in dropped]
    made = {name for node in backward for name in names_in(node.outputs)}
    used = list(dict.fromkeys(name for node in kept for name in names_in(node.inputs) if name in made))
    parameters = [owners.get(name, "") for name in used]
    is_trained = all(name in graph.variables and graph.variables[name].parameter for name in parameters)
    if is_trained and len(set(parameters)) == len(parameters):
        slots = (0, 1, 0) if is_pir else ("Loss", "Parameters", "Out")
        gradients = Node("gradients", {slots[0]: loss, slots[1]: parameters}, {slots[2]: used})
        kept.insert(nodes.index(backward[0]), gradients)
        graph.block.nodes = kept
