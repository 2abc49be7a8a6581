"""Half and bfloat16 precision: convolutions and matrix products are rewritten to take and give 16 bits."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection
from typing import Any

import numpy as np

from ..opset.graph import SAME_AS, Block, Graph, Node, names_in
from ..opset.schema import schemas
from .pruning import prune

_PRODUCTS = frozenset({"matmul", "conv2d", "depthwise_conv2d", "conv3d", "conv2d_transpose", "conv3d_transpose"})
# Paddle's lists may hold the names of Paddle 2, and of ops that are decomposed here.
_OTHER_NAMES = {
    **dict.fromkeys(["matmul_v2", "fc", "mul", "linear", "linear_v2", "bmm"], ("matmul",)),
    **dict.fromkeys(["conv2d", "depthwise_conv2d"], ("conv2d", "depthwise_conv2d")),
    "elementwise_add": ("add",),
    "elementwise_mul": ("multiply",),
    "batch_norm": ("batch_norm_",),
}


def _kinds(names: Collection[str]) -> set[str]:
    bare = [name.removeprefix("pd_op.") for name in names]
    return {kind for name in bare for kind in _OTHER_NAMES.get(name, [name])}


def chosen_kinds(more: Collection[str], fewer: Collection[str], only: Collection[str] = ()) -> set[str]:
    """The ops to lower, from lists of Paddle's names for them."""
    kinds = _kinds(more) | _PRODUCTS
    return (kinds & _kinds(only) if only else kinds) - _kinds(fewer)


def _twin(graph: Graph, name: str, dtype: str, persistable: bool = False) -> str:
    twin = f"{name}@{dtype}"
    while twin in graph.variables:
        twin += "@"
    changes = {
        "dtype": dtype,
        "persistable": persistable,
        "parameter": persistable and graph.variables[name].parameter,
    }
    graph.variables[twin] = dataclasses.replace(graph.variables[name], **changes)  # type: ignore[arg-type]
    return twin


def _cast(graph: Graph, source: str, target: str) -> Node:
    return Node("cast", {0: source}, {0: target}, {"dtype": graph.variables[target].dtype})


def _is_wide(graph: Graph, name: Any) -> bool:
    return isinstance(name, str) and graph.variables[name].dtype == "float32"


def _forget_calls(block: Block, lowered: set[Node]) -> None:
    """Drop the notes of the calls within which an op has been lowered."""
    producers = {name: node for node in block.nodes if node.type != SAME_AS for name in names_in(node.outputs)}

    def is_touched(note: Node) -> bool:
        waiting, seen = names_in(note.outputs), set(names_in(note.inputs))
        while waiting:
            if (name := waiting.pop()) not in seen and name in producers:
                if not lowered.isdisjoint(Block([producers[name]]).walk()):
                    return True
                seen.add(name)
                waiting += [each for node in Block([producers[name]]).walk() for each in names_in(node.inputs)]
        return False

    block.nodes = [node for node in block.nodes if node.type != SAME_AS or not is_touched(node)]


def lower(graph: Graph, dtype: np.dtype, kinds: Collection[str]) -> None:
    """Rewrite the ops of these kinds to compute in `dtype`."""
    written = {node.inputs[1] for node in graph.block.walk() if node.type == "assign_out_"}
    stored, lowered = dict[str, str](), set[Node]()

    def narrowed(name: str, nodes: list[Node]) -> str:
        if name not in graph.weights or name in written:
            nodes.append(_cast(graph, name, twin := _twin(graph, name, dtype.name)))
            return twin
        if name not in stored:
            stored[name] = _twin(graph, name, dtype.name, persistable=True)
            with np.errstate(all="ignore"):
                graph.weights[stored[name]] = graph.weights[name].astype(dtype)
        return stored[name]

    for block in graph.blocks():
        nodes, block.nodes = block.nodes, []
        for node in nodes:
            if node.type not in kinds or node.type not in schemas() or not _is_wide(graph, node.outputs.get(0)):
                block.nodes.append(node)
                continue
            numbers = [slot for slot, role in enumerate(schemas()[node.type].operands) if role.endswith("()")]
            for slot, held in node.inputs.items():
                if isinstance(held, list):
                    node.inputs[slot] = [narrowed(n, block.nodes) if _is_wide(graph, n) else n for n in held]
                elif slot not in numbers and _is_wide(graph, held):
                    node.inputs[slot] = narrowed(held, block.nodes)
            wide, node.outputs[0] = node.outputs[0], _twin(graph, node.outputs[0], dtype.name)
            block.nodes += [node, _cast(graph, node.outputs[0], wide)]
            lowered.add(node)
    for block in graph.blocks():
        _forget_calls(block, lowered)
    prune(graph)


def lower_inputs_and_outputs(graph: Graph, dtype: np.dtype) -> None:
    """Make the float32 feeds and fetches `dtype`, under the same names."""
    wide = {name: _twin(graph, name, "float32") for name in graph.feeds if _is_wide(graph, name)}
    for node in graph.block.walk():
        for slot, held in node.inputs.items():
            node.inputs[slot] = [wide.get(n, n) for n in held] if isinstance(held, list) else wide.get(held, held)
    for name, twin in wide.items():
        graph.variables[name].dtype = dtype.name
        graph.block.nodes.insert(0, _cast(graph, name, twin))
    for position, name in enumerate(graph.fetches):
        if _is_wide(graph, name):
            graph.fetches[position] = _twin(graph, name, dtype.name)
            graph.block.nodes.append(_cast(graph, name, graph.fetches[position]))
