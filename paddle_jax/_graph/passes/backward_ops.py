"""Writes PIR's backward ops, such as `matmul_grad` and `tanh_double_grad`, as automatic differentiation.

A backward op is the pullback of the op before it in its family. So it becomes that op, on copies of the operands
whose gradients it gives, and a `pullback` from its results to those copies. `slots.json` names the operands and
results of both, and `python -m tests.graph.slots` writes it.
"""

from __future__ import annotations

import functools
import itertools
import json
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from ..opset.graph import Graph, Node, Var, names_in
from ..opset.schema import schemas

Slots = dict[str, Any]

# These are another op, with the same operands in the same order.
_SAME = {f"{name}_double_grad": f"{name}_grad" for name in ("abs", "relu", "leaky_relu", "clip", "reshape")}
_SAME |= {"abs_triple_grad": "abs_grad", "add_triple_grad": "add_grad"}
# The double gradient of a linear op is the op itself.
_LINEAR = """concat gather gather_nd index_select masked_select mean repeat_interleave slice squeeze stack sum
repeat_interleave_with_tensor_index take_along_axis tile transpose unsqueeze"""
# Their backward ops are not given `x`. It has the shape of the result, and its value does not matter.
_SHAPE_ALONE = """assign ceil channel_shuffle conj fft_c2c fill flip floor index_add reverse round scale scatter
scatter_nd_add set_value_with_tensor sign temporal_shift tril triu"""


class _UnknownError(Exception):
    """The node stays, and is reported as an op that has no rule."""


@functools.cache
def _table() -> dict[str, str]:
    return json.loads((Path(__file__).parents[1] / "opset/slots.json").read_text())  # type: ignore[no-any-return]


def _slots(kind: str) -> tuple[list[str], list[str]]:
    if kind not in _table():
        raise _UnknownError
    operands, results = _table()[kind].split("->")
    return operands.split(), results.split()


def _family(kind: str) -> tuple[str, int]:
    """The op that `kind` differentiates, and the order of the derivative."""
    base, level = re.fullmatch(r"(.*?)(_double|_triple|_grad)?_grad", kind).groups()  # type: ignore[union-attr]
    if level == "_triple":
        return f"{base}_double_grad", 3
    return (f"{base}_grad", 2) if level else (base, 1)


def _names(kind: str) -> tuple[dict[str, str], dict[str, str]]:
    """What `kind` calls the operands of the op that it differentiates, and the gradients of its results."""
    (parent, order), own = _family(kind), _slots(kind)[0]
    operands, results = _slots(parent)
    if order == 3:
        return dict(zip(operands, own)), dict(zip(results, own[len(operands) :]))

    def renamed(name: str) -> str:
        return f"grad_{name.removesuffix('_grad')}" if order == 2 and name.endswith("_grad") else name

    return {name: renamed(name) for name in operands}, {name: f"{renamed(name)}_grad" for name in results}


class _Expander:
    def __init__(self, graph: Graph, known: Container[str]) -> None:
        self.graph, self.known, self.numbers = graph, known, itertools.count()
        self.makers = {name: node for node in graph.block.walk() for name in names_in(node.outputs)}
        self.nodes: list[Node] = []

    def like(self, held: Any) -> Any:
        """New variables of the same types."""
        if not isinstance(held, str):
            return held and list(map(self.like, held))
        name, kind = f"backward_{next(self.numbers)}", self.graph.variables[held]
        self.graph.variables[name] = Var(kind.dtype, kind.shape, stop_gradient=False)
        return name

    def copied(self, held: Any) -> Any:
        if isinstance(held, list):
            return list(map(self.copied, held))
        self.nodes.append(Node("differentiable_copy", {0: held}, {0: (made := self.like(held))}))
        return made

    def forward(self, kind: str, given: Slots, attributes: Slots) -> tuple[Slots, Slots]:
        """The operands and attributes of a forward op, from what its backward op is given."""
        operands, results = _slots(kind)
        makers = [self.makers.get(name) for name in names_in({each: given.get(each) for each in results})]
        if maker := next((each for each in makers if each and each.type.removesuffix("_") == kind), None):
            attributes, given = maker.attributes, dict(zip(operands, maker.inputs.values())) | given
            is_random = attributes.get("dropout_prob", attributes.get("dropout", 1))
            if attributes.get("is_test") is False and is_random and not attributes.get("use_global_stats"):
                raise _UnknownError  # a second run would draw other numbers, or update statistics again
            return given, attributes
        if kind in _SHAPE_ALONE.split():
            given = {"x": given["out_grad"]} | given
        if not given.keys() >= set(operands) or kind not in schemas():
            raise _UnknownError
        return given, {name: each for name, each in attributes.items() if name in schemas()[kind].attributes}

    def add(self, kind: str, inputs: list[Any], outputs: list[Any], attributes: Slots) -> None:
        kind = _SAME.get(kind, kind)
        if kind in self.known or not kind.endswith("_grad"):
            if kind not in self.known:
                raise _UnknownError
            return self.nodes.append(Node(kind, dict(enumerate(inputs)), dict(enumerate(outputs)), attributes))
        given, wanted = (dict(zip(*each)) for each in zip(_slots(kind), (inputs, outputs)))
        if (base := kind.removesuffix("_double_grad")) in _LINEAR.split():
            named = {name.removeprefix("grad_").removesuffix("_grad"): each for name, each in given.items()}
            named, attributes = self.forward(base, named | {"out": None}, attributes)
            return self.add(base, [named[name] for name in _slots(base)[0]], outputs, attributes)
        (parent, order), (operands, seeds) = _family(kind), _names(kind)
        if order == 1:
            given, attributes = self.forward(parent, given, attributes)
        elif not {*operands.values()} - given.keys() <= ({"x"} if parent == "divide_grad" else {"out"}):
            raise _UnknownError
        pairs = {name: wanted.pop(f"{own}_grad", None) for name, own in operands.items()}
        if names_in(wanted):
            raise _UnknownError
        held = {name: given.get(own) for name, own in operands.items()}
        if parent == "divide_grad":  # only its shape counts
            held["x"] = given.get("grad_x_grad") or given["grad_x"] or given["out"]
        pairs = {name: each for name, each in pairs.items() if each and held[name]}
        held |= {name: self.copied(held[name]) for name in pairs}
        weights = {name: given.get(own) for name, own in seeds.items()}
        results = {name: self.like(each) for name, each in weights.items()}
        self.add(parent, list(held.values()), list(results.values()), attributes)
        sources = {name: held[name] for name in pairs}
        found = [name for each in pairs.values() for name in (each if isinstance(each, list) else [each])]
        listed = dict(enumerate(map(names_in, (results, sources, weights))))
        return self.nodes.append(Node("pullback", listed, {0: found}))


def expand_backward_ops(graph: Graph, known: Container[str]) -> None:
    """`known` holds the ops that need no expanding. What cannot be expanded stays as it is."""
    if graph.format != "PIR" or not any("_grad" in node.type for node in graph.block.walk()):
        return
    expander = _Expander(graph, known)
    for block in graph.blocks():
        nodes = expander.nodes = []
        for node in block.nodes:
            kind, first = node.type.removesuffix("_"), len(nodes)
            try:
                if not kind.endswith("_grad"):
                    raise _UnknownError
                expander.add(kind, list(node.inputs.values()), list(node.outputs.values()), node.attributes)
            except (_UnknownError, LookupError, TypeError, AttributeError):  # or it is malformed
                nodes[first:] = [node]
        block.nodes = nodes
