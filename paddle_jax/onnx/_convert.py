"""Walks a Program and writes its ops in ONNX. What depends on no feed is computed here, and becomes a constant."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np
import onnx

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch import staging
from .._core.dispatch.convert import from_host
from .._core.dispatch.op import on_host
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor
from ..static import _catalog
from ..static._program import Block, Operation, Program, leaves, transformed, variables_in
from ..static._replay import needed
from ..static._stager import Stager
from ..static._variable import Variable
from . import _detection, _elementwise, _indexing, _layers, _paddle_ops, _reductions, _shapes, _table, _windows  # noqa: F401
from ._graph import Graph, TensorList, Term, Unsupported, merged_shape
from ._lists import TensorArray, as_list, common_list

Environment = dict[str, Any]
# What a variable holds after a write to another one that shares its memory.
_STALE = object()
_STALE_READ = "of a tensor that was changed in place through another view of its memory"
# What Paddle 2 gives a variable that a branch or loop may leave unassigned.
_UNASSIGNED = float(np.float32(1.77113e27))


def _refuse_randomness() -> NoReturn:
    raise Unsupported("that draws random numbers")


def _unless_unassigned(value: Any) -> Any:
    is_small = type(value) is Term and value.data is not None and value.data.size == 1
    return None if is_small and value.dtype == dtypes.FLOAT32 and value.data.item() == _UNASSIGNED else value


def _type(value: Any) -> Any:
    return (value.shape, value.dtype, value.is_number) if isinstance(value, Term) else None


def _in_place_rule(name: str) -> _table.Rule | None:
    if not name.endswith("_") or name.endswith("__"):
        return None
    plain = name.removesuffix("_").rpartition(".")[2]
    for each in (name.removesuffix("_"), plain, f"nn.functional.{plain}"):
        if (function := _catalog.find(each)) is not None:
            return _table.RULES.get(_catalog.name_of(function))
    return None


class _Converter:
    def __init__(self, program: Program) -> None:
        self.program, self.graph = program, Graph()
        self.problems: list[str] = []
        # Counts the checks that failed, such as the model's own asserts.
        self.failures = Variable(program.global_block(), "failures:", (), dtypes.INT64)
        # The Program holds only the last type of a variable that is written or assigned again.
        ops = [op for block in program.blocks for op in block.ops]
        self._retyped = {each.name for op in ops for each in op.writes}
        self._retyped |= {each.name for op in ops for each in op.results() if each.op is not op}

    def read(self, nested: Any, environment: Environment) -> Any:
        def value(leaf: Any) -> Any:
            if isinstance(leaf, Variable) and environment[leaf.name] is _STALE:
                raise Unsupported(_STALE_READ)
            return environment[leaf.name] if isinstance(leaf, Variable) else leaf

        return transformed(value, nested)

    def run(self, ops: Sequence[Operation], environment: Environment) -> None:
        for op in ops:
            try:
                self._convert(op, environment)
            except Unsupported as problem:
                self.problems.append(f"{op.type} {problem}".strip())
                # Go on with the declared types, so that one error can list every such op.
                for each in [*op.results(), *op.changes()]:
                    environment[each.name] = self.graph.fresh("missing", each._sizes, each._kind)
            except Exception as error:
                if not self.problems:
                    error.add_note(f"Raised while writing the op `{op.type}` in ONNX. {op.where}")
                    raise
                environment.update({v.name: self.graph.fresh("missing", v._sizes, v._kind) for v in op.results()})

    def _convert(self, op: Operation, environment: Environment) -> None:
        if state := [each for each in op.writes if self.program._variables.get(each._memory, each).persistable]:
            raise Unsupported(f"that updates `{state[0].name}`, since an ONNX model keeps no state")
        args, kwargs = self.read((op.args, op.kwargs), environment)
        if op.type in ("require", "paddle.assert"):
            failed = self.graph.Xor(self._truth(args[0]), op.type != "require" or args[1])
            environment[self.failures.name] += failed.astype(dtypes.INT64)
            return
        if op.type in ("cond", "while"):
            results, written = self._control_flow(op, args, environment)
        elif all(each.data is not None for each in leaves((args, kwargs)) if isinstance(each, Term)):
            results, changed = self._fold(op, environment)
            written = zip(op.writes, changed)
        else:
            found = _table.RULES.get(op.type) or _in_place_rule(op.type)
            if found is None:
                raise Unsupported
            self.graph.declared_rank = next((each.ndim for each in op.results()), None)
            results = leaves(_table.apply(found, self.graph, op.function, args, kwargs))
            written = zip(op.writes, results)
        for variable, result in written:
            self._write(variable, result, environment)
        for output, result in zip(op.outputs, results):
            if output is not None:
                environment[output.name] = self._refined(result, output)

    def _control_flow(self, op: Operation, args: Any, environment: Environment) -> tuple[Any, Any]:
        """The results of a branch or loop, and the outer variables that it changes, with their new values."""
        changes, carried = op.changes(), {each.name for block in self.program.blocks for each in block.inputs}
        outer = [each for each in changes if each.name in environment] + [self.failures] * op.has_effect()
        written = {each.name for block in self.program.blocks for inner in block.ops for each in inner.writes}
        views = [
            v for v in changes if v.name in written and v.name not in environment and v._memory in environment
        ]
        if any(each.name not in carried for each in views):
            raise Unsupported("that changes an outer tensor in place through another view of its memory")
        form: Callable[..., Any] = self._cond if op.type == "cond" else self._while
        results = form(*args, outer, environment)
        for each in views:
            self._write(self.program._variables[each._memory], _STALE, environment)
        count = len(results) - len(outer)
        return results[:count], zip(outer, results[count:])

    def _write(self, target: Variable, result: Any, environment: Environment) -> None:
        before = environment[target.name]
        for name, value in environment.items():
            if self.program._variables.get(name, self.failures)._memory == target._memory:
                environment[name] = result if value is before else _STALE

    def _refined(self, result: Any, variable: Variable) -> Any:
        """The Program knows some sizes that ONNX's inference loses, as in a reshape by computed sizes."""
        if type(result) is Term and variable.name not in self._retyped and result.ndim == len(variable._sizes):
            shape = tuple(declared if own < 0 else own for own, declared in zip(result.shape, variable._sizes))
            if shape != result.shape:
                result = Term(self.graph, result.name, shape, result.dtype)
        return result

    def _fold(self, op: Operation, environment: Environment) -> tuple[list[Any], list[Any]]:
        """The results of a call on constants, and what it wrote."""
        tensors = {each.name: environment[each.name] for each in variables_in((op.args, op.kwargs))}
        for name, value in tensors.items():
            if isinstance(value, Term):
                tensors[name] = from_host(np.array(value.data))
        args, kwargs = self.read((op.args, op.kwargs), tensors)
        with staging.suspended(_refuse_randomness), grad_mode(False), on_host():
            results = leaves(op.function(*args, **kwargs)), self.read(list(op.writes), tensors)
            return transformed(lambda x: self.graph.constant(array_of(x)) if isinstance(x, Tensor) else x, results)  # type: ignore[no-any-return]

    def _block(self, block: Block, inputs: Sequence[Any], outer: list[Variable], environment: Environment) -> Any:
        """A block's results, then what it leaves in the `outer` variables."""
        environment.update(zip((each.name for each in block.inputs), inputs))
        self.run(block.ops, environment)
        return list(map(_unless_unassigned, self.read([*block.results, *outer], environment)))

    def _truth(self, value: Any) -> Term:
        term = self.graph.term(value, dtypes.BOOL)
        return term.reshape([]) if term.ndim else term

    def _common(self, stem: str, a: Any, b: Any) -> Any:
        """A new Term that can hold either of two values. A number takes the type of a tensor."""
        a, b = b if a is None else a, a if b is None else b
        if a is None:
            return None
        if isinstance(a, TensorArray | TensorList):
            return common_list(self.graph, stem, a, b)
        if not all(isinstance(each, Term | int | float) for each in (a, b)):
            raise Unsupported("that carries something other than tensors and numbers")
        tensors = [each for each in (a, b) if isinstance(each, Term) and not each.is_number]
        if not tensors:
            result = self.graph.fresh(stem, (), np.result_type(*(self.graph.term(each).dtype for each in (a, b))))
            result.is_number = True
            return result
        if tensors[0].dtype != tensors[-1].dtype:
            raise Unsupported(f"where one variable is {tensors[0].dtype.name} or {tensors[-1].dtype.name}")
        shapes = [self.graph.term(each).shape or (1,) * tensors[0].ndim for each in (a, b)]
        return self.graph.fresh(stem, merged_shape(*shapes), tensors[0].dtype)

    def _fitted(self, values: Sequence[Any], models: Sequence[Term]) -> list[Term]:
        """A variable that one path leaves unassigned gets zeros there."""
        terms = [
            as_list(self.graph, value, model)
            if isinstance(model, TensorList)
            else self.graph.term(
                np.zeros(np.abs(model.shape).astype(int)) if value is None else value, model.dtype
            )
            for value, model in zip(values, models)
        ]
        return [term.unsqueeze(*range(model.ndim - term.ndim)) for term, model in zip(terms, models)]

    def _cond(self, predicate: Any, yes: Block, no: Block, outer: list[Variable], environment: Environment) -> Any:
        if not isinstance(predicate, Term) or predicate.data is not None:
            return self._block(yes if predicate else no, [], outer, dict(environment))
        branches: list[tuple[list[onnx.NodeProto], list[Any]]] = []
        for block in (yes, no):
            with self.graph.inside(nodes := list[onnx.NodeProto]()):
                branches.append((nodes, self._block(block, [], outer, dict(environment))))
        results, other = list(branches[0][1]), branches[1][1]
        differing = [i for i, each in enumerate(results) if each is not other[i]]
        outputs, graphs = [self._common("If", results[i], other[i]) for i in differing], []
        for nodes, values in branches:
            with self.graph.inside(nodes):
                graphs.append(self.graph.subgraph([], self._fitted([values[i] for i in differing], outputs)))
        self.graph.add_typed("If", [self._truth(predicate)], outputs, then_branch=graphs[0], else_branch=graphs[1])
        for position, output in zip(differing, outputs):
            results[position] = output
        return results

    def _while(
        self, going: Any, body: Block, carried: Any, outer: list[Variable], environment: Environment
    ) -> Any:
        graph, first = self.graph, [*map(_unless_unassigned, carried), *self.read(outer, environment)]
        inputs = [self._common("carried", each, each) for each in first]
        for term, variable in zip(inputs, body.inputs):
            if type(term) is Term and term.ndim == len(variable._sizes):
                term.shape = merged_shape(term.shape, variable._sizes)
        # A size that a trip changes is unknown in every trip, so the body is written again until none is left.
        while True:
            inner = environment | {variable.name: each for variable, each in zip(outer, inputs[len(carried) :])}
            with graph.inside(nodes := list[onnx.NodeProto]()):
                again, *last = self._block(body, inputs, outer, inner)
            wider = [self._common("carried", *pair) for pair in zip(inputs, last)]
            if list(map(_type, inputs)) == list(map(_type, wider)):
                break
            inputs = wider
        if not all(isinstance(each, Term) for each in inputs):
            raise Unsupported("that carries a variable which never gets a value")
        with graph.inside(nodes):
            header = [graph.fresh("trip", (), dtypes.INT64), graph.fresh("going", (), dtypes.BOOL)]
            loop = graph.subgraph([*header, *inputs], [self._truth(again), *self._fitted(last, inputs)])
        graph.add_typed("Loop", [None, self._truth(going), *self._fitted(first, inputs)], wider, body=loop)
        return wider


def convert(
    program: Program, find: Callable[[str], Any], feeds: Sequence[Variable], fetches: Sequence[Variable]
) -> onnx.ModelProto:
    """The model from `feeds` to `fetches`. `find` gives the value of a persistable by its name."""
    converter = _Converter(program)
    graph, outline = converter.graph, Block(program, 0, None)
    inputs = [Term(graph, each.name, each._sizes, each._kind) for each in feeds]
    environment: Environment = {each.name: each for each in inputs} | {converter.failures.name: 0}
    outline.ops, outline.results = needed(program.global_block().ops, fetches, True, environment), list(fetches)
    for variable in outline.free_variables():
        name = variable.name
        if name not in environment:
            value = (
                program._bound[name] if name in program._bound else find(name) if variable.persistable else None
            )
            if value is None:
                raise ValueError(f"The outputs depend on `{name}`, which is not an input and has no value.")
            array = array_of(value) if isinstance(value, Tensor) else value
            environment[name] = graph.constant(array, name=name)
    # The stager is never called, but random draws can only be intercepted while there is one.
    with staging.using(Stager()), staging.suspended():
        converter.run(outline.ops, environment)
    outputs, taken = [], {each.name for each in inputs}
    for variable in fetches:
        with contextlib.suppress(Unsupported):
            result, name = graph.term(converter.read(variable, environment)), variable.name
            while name in taken:
                name += "_"
            taken.add(name)
            if isinstance(failures := environment[converter.failures.name], Term):
                # ONNX has no assert, but its runtimes refuse an index that is out of range.
                nothing = graph.Gather(np.zeros(1, np.int64), failures)
                result = graph.Reshape(result, graph.Shape(result) + nothing, shape=result.shape)
            outputs.append(Term(graph, name, result.shape, result.dtype))
            graph.add_typed("Identity", [result], outputs[-1:])
    if len(outputs) < len(fetches):
        converter.problems.append(f"the return {_STALE_READ}")
    if converter.problems:
        listed = "".join(f"\n  {each}" for each in dict.fromkeys(converter.problems))
        raise NotImplementedError(f"These ops have no ONNX form; replace them, or use paddle.jit.save:{listed}")
    return graph.model(inputs, outputs)
