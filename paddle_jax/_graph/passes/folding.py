"""Folds batch norm, and scales and shifts by channel, into the weights of the convolution before them."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..opset.graph import SAME_AS, Graph, Node, Var, names_in
from .pruning import prune

# For each convolution, the slot in which a folded one takes its bias. Only we read that, so it is never saved.
BIAS_SLOTS = {"conv2d": 2, "depthwise_conv2d": 2, "conv3d": 2, "conv2d_transpose": 3, "conv3d_transpose": 3}
_RESHAPES = frozenset({"reshape", "unsqueeze", "squeeze", "flatten", "assign"})
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide,
}  # fmt: skip


class _Unknown(Exception):
    """A value that depends on the inputs, or an op that is no `a * x + b`."""


class _Folder:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.producers = {
            n: node for node in graph.block.nodes if node.type != SAME_AS for n in names_in(node.outputs)
        }
        self.written = {node.inputs[1] for node in graph.block.walk() if node.type == "assign_out_"}
        self.readers = collections.defaultdict[str, list[Node | None]](
            list, {name: [None] for name in graph.fetches}
        )
        outermost = set(graph.block.nodes)
        for node in graph.block.walk():
            for name in names_in(node.inputs) if node.type != SAME_AS else ():
                self.readers[name].append(node if node in outermost else None)
        self.gone: set[str] = set()

    def constant(self, name: str) -> np.ndarray:
        if name in self.graph.weights and name not in self.written:
            return self.graph.weights[name]
        node, shape = self.producers.get(name), self.graph.variables[name].shape
        if node is None or -1 in shape:
            raise _Unknown
        if node.type in ("full", "assign_value_"):
            values = np.array(
                node.attributes.get("values", node.attributes.get("value")), node.attributes["dtype"]
            )
            return values.reshape(shape) if values.ndim else np.broadcast_to(values, shape)
        if node.type in _RESHAPES:
            return self.constant(node.inputs[0]).reshape(shape)
        return self.applied(node, self.constant)

    def applied(self, node: Node, value: Callable[[str], np.ndarray]) -> np.ndarray:
        """The result of an op that is affine in its first operand."""
        if node.type not in (*_ARITHMETIC, "scale", "batch_norm_", "assign"):
            raise _Unknown
        operands, attributes = [name and value(name) for name in node.inputs.values()], node.attributes
        if node.type in _ARITHMETIC:
            return _ARITHMETIC[node.type](*operands)  # type: ignore[no-any-return]
        if node.type == "scale":
            x, gain, shift = operands[0], operands[1].reshape(()), attributes["bias"]
            return x * gain + shift if attributes["bias_after_scale"] else (x + shift) * gain  # type: ignore[no-any-return]
        if node.type == "batch_norm_" and attributes["is_test"]:
            x, *vectors = operands
            shape = [-1] + [1] * (x.ndim - 2) * (attributes["data_format"] == "NCHW")
            mean, variance, gain, shift = (
                usual if each is None else each.reshape(shape) for each, usual in zip(vectors, (0, 1, 1, 0))
            )
            return (x - mean) / np.sqrt(variance + attributes["epsilon"]) * gain + shift  # type: ignore[no-any-return]
        if node.type == "assign":
            return operands[0]  # type: ignore[no-any-return]
        raise _Unknown

    def affine(self, node: Node, x: str, shape: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """The gain and shift for each channel that `node` applies to `x`, read off what it does to 0 and to 1."""
        if node.inputs[0] != x and node.type not in ("add", "subtract", "multiply"):
            raise _Unknown

        def at(level: float) -> np.ndarray:
            return self.applied(
                node, lambda n: np.full(shape, level) if n == x else self.constant(n).astype(float)
            )

        with np.errstate(all="ignore"):
            low, high = at(0.0), at(1.0)
        if list(low.shape) != shape or not np.isfinite([low, high]).all():
            raise _Unknown
        return (high - low).ravel(), low.ravel()

    def stored(self, array: np.ndarray, stem: str) -> str:
        while stem in self.graph.variables:
            stem += "@folded"
        self.graph.variables[stem], self.graph.weights[stem] = Var(array.dtype.name, array.shape, True), array
        return stem

    def fold(self, node: Node) -> None:
        """Make the convolution `node` do the work of the ops that follow it, as far as it can."""
        weight, groups = self.constant(node.inputs[1]), node.attributes["groups"]
        is_transposed, is_last = node.type.endswith("transpose"), node.attributes["data_format"].endswith("C")
        channels = weight.shape[1] * groups if is_transposed else len(weight)
        gain, shift, last, absorbed = np.ones(channels), np.zeros(channels), node, False
        while len(readers := self.readers[y := last.outputs[0]]) == 1 and (reader := readers[0]) is not None:
            if reader.type == "squeeze" and self.producers[reader.inputs[1]].attributes["value"] == [2 - is_last]:
                last = reader  # a convolution over one axis
                continue
            shape = [1] * len(self.graph.variables[y].shape)
            shape[-1 if is_last else 1] = channels
            try:
                factor, offset = self.affine(reader, y, shape)
            except (_Unknown, ValueError, RecursionError):
                break
            gain, shift, absorbed = gain * factor, shift * factor + offset, True
            last.outputs[0], reader.outputs, reader.inputs = reader.outputs[0], {}, {}
            self.gone.add(y)
        if absorbed:
            # A transposed convolution's weight is [in, out / groups, ...].
            gains = (
                np.repeat(gain.reshape(groups, -1), len(weight) // groups, 0) if is_transposed else gain[:, None]
            )
            scaled = weight * gains.reshape(*gains.shape, *[1] * (weight.ndim - 2)).astype(weight.dtype)
            bias = self.stored(shift.astype(weight.dtype), "bias") if shift.any() else None
            node.inputs |= {1: self.stored(scaled, node.inputs[1]), BIAS_SLOTS[node.type]: bias}


def fold(graph: Graph) -> None:
    """What cannot be folded is left as it is."""
    folder = _Folder(graph)
    for node in graph.block.nodes:
        if node.type in BIAS_SLOTS:
            with contextlib.suppress(_Unknown):
                folder.fold(node)
    for block in graph.blocks():
        ends = [(node, names_in(node.inputs) + names_in(node.outputs)) for node in block.nodes]
        block.nodes = [node for node, names in ends if node.type != SAME_AS or folder.gone.isdisjoint(names)]
    prune(graph)
