"""Walks a graph in the op set, and writes its nodes in ONNX."""

from __future__ import annotations

import collections
import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._graph.opset import graph as opset
from .._graph.opset.graph import CALL, Block, Node
from .._graph.passes.folding import BIAS_SLOTS
from .._nests import leaves
from . import _complex, _detection, _layers, _lists, _suppression, _table  # noqa: F401
from ._complex import Complex
from ._graph import Graph, Model, TensorList, Term, Unsupported
from ._windows import with_bias

Environment = dict[str, Any]
# The variable that counts the checks that failed, such as the model's own asserts.
_FAILURES = "failures:"
_RANDOM = frozenset({"uniform", "gaussian", "randint", "multinomial"})


def _parts(values: Sequence[Any]) -> list[Term]:
    return [part for each in values for part in (each.parts() if isinstance(each, Complex) else [each])]


def _state_of(node: Node, environment: Environment) -> list[str]:
    """What the blocks of `node` change besides their results. ONNX must pass that on as it does those."""
    inner = [each for block in node.blocks for each in block.walk()]
    lists = dict.fromkeys(each.inputs[0] for each in inner if each.type == "array_write_")
    return [name for name in lists if name in environment] + [_FAILURES] * any(n.type == "assert" for n in inner)


class _Converter:
    def __init__(self, source: opset.Graph) -> None:
        self.source, self.g = source, Graph()
        self.problems: list[str] = []
        self.readers = collections.Counter(source.fetches)
        self.readers.update(name for node in source.block.walk() for name in opset.names_in(node.inputs))

    def fresh(self, name: str) -> Any:
        """A value of the type of a variable, for a node to give."""
        if name == _FAILURES:
            return self.g.fresh("failures", (), dtypes.INT64)
        kind = self.source.variables[name]
        made = self.g.fresh(name, kind.shape, dtypes.as_numpy(kind.dtype))
        if made.dtype in dtypes.COMPLEXES and not kind.is_array:
            return Complex(*(self.g.fresh(name, kind.shape, _complex.real_dtype(made.dtype)) for _ in "ri"))
        return TensorList(self.g, made.name, made.shape, made.dtype) if kind.is_array else made

    def run(self, block: Block, environment: Environment) -> list[Any]:
        """Write the nodes of a block, and return what it yields."""
        for node in block.nodes:
            operands = [
                [environment[name] for name in held] if isinstance(held, list) else held and environment[held]
                for held in node.inputs.values()
            ]
            if node.type == "yield":
                return operands
            names = opset.names_in(node.outputs)
            try:
                results = self._results(node, operands, environment)
                environment.update(zip(names, map(self._declared, results, names)))
            except Exception as error:
                if isinstance(error, Unsupported):
                    self.problems.append(f"{node.origin or node.type} {error}".strip())
                elif not self.problems:
                    error.add_note(f"Raised while writing the op `{node.type}` in ONNX.")
                    raise
                # Go on with the declared types, so that one error can list every such op.
                environment.update(zip(names, map(self.fresh, names)))
        return []

    def _results(self, node: Node, operands: list[Any], environment: Environment) -> list[Any]:
        g, kind, names = self.g, node.type, opset.names_in(node.outputs)
        if kind in ("if", "while"):
            state = _state_of(node, environment)
            results = [self.fresh(name) for name in names + state]
            (self._if if kind == "if" else self._while)(node, operands, state, _parts(results), environment)
            environment.update(zip(state, results[len(names) :]))
            return results
        if kind == "assert":
            failed, before = g.Not(operands[0]).astype(dtypes.INT64), environment[_FAILURES]
            environment[_FAILURES] = failed if before.data is not None else before + failed
            return []
        if kind == "create_array":
            return [g.empty_list(self.fresh(names[0]))]
        if kind == "assign_out_":
            raise Unsupported(f"that updates `{node.inputs[1]}`, since an ONNX model keeps no state")
        if kind in _RANDOM:
            raise Unsupported("that draws random numbers")
        dtype_names = (self.source.variables[name].dtype for name in names + opset.names_in(node.inputs))
        found = (_complex.RULES if any("complex" in each for each in dtype_names) else _table.RULES).get(kind)
        if found is None:
            is_plain = kind == CALL or node.origin.endswith(kind)
            raise Unsupported(
                "on complex numbers" if kind in _table.RULES else "" if is_plain else f"for `{kind}`"
            )
        results = list(leaves(_table.apply(found, g, kind, operands, node.attributes)))
        if kind in BIAS_SLOTS and (bias := node.inputs.get(BIAS_SLOTS[kind])):
            shape = [1] * results[0].ndim
            shape[-1 if node.attributes["data_format"].endswith("C") else 1] = environment[bias].shape[0]
            results[0] = with_bias(g, results[0], environment[bias].reshape(shape))
        if kind == "array_write_":
            environment[node.inputs[0]] = results[0]
        return results

    def _declared(self, result: Any, name: str) -> Any:
        """The graph knows some sizes that ONNX's inference loses, as in a reshape by computed sizes."""
        kind = self.source.variables[name]
        if isinstance(result, Complex):
            return Complex(*(self._declared(each, name) for each in result.parts()))
        if type(result) is not Term:
            return result
        result = result.astype(_complex.real_dtype(dtypes.as_numpy(kind.dtype)))
        shape = tuple(declared if own < 0 else own for own, declared in zip(result.shape, kind.shape, strict=True))
        if shape != result.shape:
            result = copy.copy(result)
            result.shape = shape
        if self.readers[name] > 1:
            result.biased = None
        return result

    def _body(self, block: Block, header: list[Term], given: Environment, state: list[str], outer: Any) -> Any:
        with self.g.nested():
            inner = outer | given
            results = self.run(block, inner) + [inner[name] for name in state]
            return self.g.subgraph(header + _parts(list(given.values())), _parts(results))

    def _if(self, node: Node, operands: Any, state: list[str], results: list[Term], outer: Environment) -> None:
        yes, no = (self._body(block, [], {}, state, outer) for block in node.blocks)
        self.g.add_typed("If", operands, results, then_branch=yes, else_branch=no)

    def _while(self, node: Node, operands: Any, state: list[str], results: list[Term], outer: Environment) -> None:
        (block,), g = node.blocks, self.g
        header = [g.fresh("trip", (), dtypes.INT64), g.fresh("going", (), dtypes.BOOL)]
        body = self._body(
            block, header, {each: self.fresh(each) for each in block.arguments + state}, state, outer
        )
        g.add_typed("Loop", [None, *_parts(operands + [outer[name] for name in state])], results, body=body)


def convert(source: opset.Graph, names: Sequence[str]) -> Model:
    """The model of a graph. `names` are for its outputs."""
    converter = _Converter(source)
    g, kinds = converter.g, source.variables
    if odd := [name for name in source.feeds + source.fetches if "complex" in kinds[name].dtype]:
        raise NotImplementedError(
            f"ONNX runtimes have no complex tensors, but an input or output is {kinds[odd[0]].dtype}. "
            "Use paddle.as_complex on the way in, and paddle.as_real or abs on the way out."
        )
    inputs = [Term(g, name, kinds[name].shape, dtypes.as_numpy(kinds[name].dtype)) for name in source.feeds]
    environment: Environment = {each.name: each for each in inputs} | {_FAILURES: g.constant(np.int64(0))}
    environment |= {name: _complex.constant(g, each, name) for name, each in source.weights.items()}
    converter.run(source.block, environment)
    if converter.problems:
        listed = "".join(f"\n  {each}" for each in dict.fromkeys(converter.problems))
        raise NotImplementedError(f"These ops have no ONNX form; replace them, or use paddle.jit.save:{listed}")
    outputs, taken, failures = [], set(source.feeds), environment[_FAILURES]
    for name, fetch in zip(names, source.fetches, strict=True):
        result = environment[fetch]
        while name in taken:
            name += "_"
        taken.add(name)
        if failures.data is None:  # ONNX has no assert, but its runtimes refuse an index that is out of range
            nothing = g.Gather(np.zeros(1, np.int64), failures)
            result = g.Reshape(result, g.Shape(result) + nothing, shape=result.shape)
        outputs.append(Term(g, name, result.shape, result.dtype))
        g.add_typed("Identity", [result], outputs[-1:])
    return g.model(inputs, outputs)
