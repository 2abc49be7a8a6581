"""Decides whether ONNX Runtime may serve an exported model, and rewrites it to be faster and more exact there."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

# A model without one of these gains nothing.
_HEAVY = frozenset({"Conv", "ConvTranspose", "MatMul", "Gemm", "Einsum", "LSTM", "GRU", "RNN"})
# These may make a NaN of ordinary numbers.
_RISKY = frozenset({"Div", "Exp", "Log", "Pow", "Reciprocal", "Sqrt"})
_CHOOSING = frozenset({"ArgMax", "ArgMin", "GlobalMaxPool", "MaxPool", "ReduceMax", "ReduceMin", "TopK"})
_INDEXED = frozenset({"Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND"})
# On finite numbers these give what the engine gives, but for the last bits of sums and functions.
_ALIKE = frozenset(
    """Abs Add And ArgMax ArgMin AveragePool BatchNormalization Cast Ceil Clip Concat ConstantOfShape Cos CumSum
    DepthToSpace Elu Equal Erf Expand Flatten Floor GlobalAveragePool GlobalMaxPool Greater GreaterOrEqual
    GridSample HardSigmoid HardSwish Identity InstanceNormalization LayerNormalization LeakyRelu Less
    LessOrEqual LogSoftmax Max MaxPool Min Mod Mul Neg NonZero Not Or PRelu Pad Range ReduceL1 ReduceL2
    ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum Relu Reshape Resize Round Shape Sigmoid Sign Sin Size
    Slice Softmax Softplus SpaceToDepth Split Squeeze Sub Tanh Tile TopK Transpose Trilu
    Unsqueeze Where Xor""".split()  # noqa: SIM905
).union(_HEAVY, _RISKY, _INDEXED)
_NARROW = (onnx.TensorProto.FLOAT16, onnx.TensorProto.BFLOAT16)


def _attribute(node: onnx.NodeProto, name: str, default: Any) -> Any:
    return next((helper.get_attribute_value(each) for each in node.attribute if each.name == name), default)


class _Rewriter:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph, self._names = graph, (f"served:{count}" for count in itertools.count())
        self._constants = {each.name: each for each in graph.initializer}
        self._nodes = list(graph.node)

    def _constant(self, array: Any) -> str:
        name = next(self._names)
        self._constants[name] = numpy_helper.from_array(np.asarray(array, np.float32), name)
        return name

    def _array(self, name: str) -> np.ndarray:
        return numpy_helper.to_array(self._constants[name])

    def _node(self, kind: str, inputs: Sequence[str], output: str = "", **attributes: Any) -> onnx.NodeProto:
        return helper.make_node(kind, inputs, [output or next(self._names)], **attributes)

    def _readers(self) -> dict[str, list[onnx.NodeProto | None]]:
        readers: dict[str, list[onnx.NodeProto | None]] = collections.defaultdict(list)
        for node in self._nodes:
            for name in node.input:
                readers[name].append(node)
        for each in self._graph.output:
            readers[each.name].append(None)
        return readers

    def is_alike(self) -> bool:
        kinds = {node.op_type for node in self._nodes}
        types = [each.data_type for each in self._constants.values()]
        types += [each.type.tensor_type.elem_type for each in self._graph.input]
        types += [_attribute(node, "to", 0) for node in self._nodes if node.op_type == "Cast"]
        return (
            kinds <= _ALIKE
            and not kinds.isdisjoint(_HEAVY)
            and not any(each in _NARROW for each in types)
            and all(node.input[1] in self._constants for node in self._nodes if node.op_type == "Mod")
        )

    def _by_a_number(self, node: onnx.NodeProto | None) -> tuple[str, float, float] | None:
        """The operand, gain and shift of a product or sum with one float32."""
        if node is None or node.op_type not in ("Mul", "Add"):
            return None
        for x, other in (node.input, node.input[::-1]):
            found = self._constants.get(other)
            if found is not None and found.data_type == found.FLOAT and list(found.dims) in ([], [1]):
                number = self._array(other).item()
                return (x, number, 0.0) if node.op_type == "Mul" else (x, 1.0, number)
        return None

    def fold_scales_forward(self) -> None:
        """Give a convolution the scale and shift before it, for which images would leave their blocked layout."""
        readers, nodes = self._readers(), []
        makers = {node.output[0]: node for node in self._nodes}
        for node in self._nodes:
            nodes.append(node)
            if node.op_type != "Conv" or not all(each in self._constants for each in node.input[1:]):
                continue
            x, gain, shift = node.input[0], 1.0, 0.0
            while (step := self._by_a_number(makers.get(x))) and len(readers[x]) == 1:
                x, gain, shift = step[0], step[1] * gain, step[2] * gain + shift
            if x == node.input[0] or not np.isfinite([gain, shift]).all():
                continue
            weight = self._array(node.input[1])
            if shift and any(_attribute(node, "pads", ())):  # the padding must stay zero
                channels, ones = weight.shape[1] * _attribute(node, "group", 1), [1] * (weight.ndim - 1)
                scaling = [self._constant(np.full((channels, *ones), gain)), self._constant([shift] * channels)]
                nodes.insert(-1, self._node("Conv", [x, *scaling], group=channels))
                node.input[0] = nodes[-2].output[0]
            else:
                bias = self._array(node.input[2]) if len(node.input) > 2 else 0
                bias = bias + shift * weight.reshape(len(weight), -1).sum(1, np.float64)
                node.input[:] = [x, self._constant(weight * gain), self._constant(bias)]
        self._nodes = nodes

    def spell_out_sigmoids(self) -> None:
        """The runtime's own is off by 1e-7 however small the result. That shows, unless it gates its operand."""
        readers, nodes = self._readers(), []
        for node in self._nodes:
            x, y = node.input[0], node.output[0]
            if node.op_type != "Sigmoid" or all(n and n.op_type == "Mul" and x in n.input for n in readers[y]):
                nodes.append(node)
                continue
            for kind, others in (("Neg", []), ("Exp", []), ("Add", [self._constant(1)]), ("Reciprocal", [])):
                nodes.append(self._node(kind, [x, *others], y if kind == "Reciprocal" else ""))
                x = nodes[-1].output[0]
        self._nodes = nodes

    def add_witnesses(self) -> None:
        """More outputs, for what a later node could hide: sums that show a NaN, and the lowest of each index.

        The runtime's maxima may drop a NaN, and it takes negative indices where Paddle raises.
        """
        total: list[tuple[str, Any]] = [("Cast", {"to": onnx.TensorProto.FLOAT}), ("ReduceSum", {"keepdims": 0})]
        for node in self._nodes.copy():
            kind, inputs = node.op_type, node.input
            steps: list[tuple[str, Any]]
            if kind in _RISKY and not (
                kind == "Div" and inputs[1] in self._constants and self._array(inputs[1]).all()
            ):
                name, steps = node.output[0], total
            elif kind in _CHOOSING:  # a mean leaves an image in its blocked layout
                name, steps = inputs[0], [("GlobalAveragePool", {}), *total] if kind.endswith("Pool") else total
            elif kind in _INDEXED and inputs[1] not in self._constants:
                name, steps = inputs[1], [("ReduceMin", {"keepdims": 0})]
            else:
                continue
            for step, attributes in steps:
                self._nodes.append(self._node(step, [name], **attributes))
                name = self._nodes[-1].output[0]
            self._graph.output.add(name=name)

    def graph(self) -> onnx.GraphProto:
        """The nodes and constants that the outputs need."""
        wanted, kept = {each.name for each in self._graph.output}, []
        for node in reversed(self._nodes):
            if not wanted.isdisjoint(node.output):
                wanted.update(node.input)
                kept.append(node)
        constants = [each for name, each in self._constants.items() if name in wanted]
        graph = self._graph
        return helper.make_graph(kept[::-1], graph.name, graph.input, graph.output, constants)


def prepared(exported: bytes) -> bytes | None:
    """The model to give to ONNX Runtime, with its witnesses after its outputs; None if it is not to have one."""
    model = onnx.load_model_from_string(exported)
    del exported
    rewriter = _Rewriter(model.graph)
    if not rewriter.is_alike():
        return None
    rewriter.add_witnesses()
    rewriter.fold_scales_forward()
    rewriter.spell_out_sigmoids()
    model = helper.make_model(rewriter.graph(), opset_imports=model.opset_import, ir_version=model.ir_version)
    del rewriter
    return model.SerializeToString()  # type: ignore[no-any-return]
