"""Turns a Graph into a Program.

Paddle's graphs assign variables again, and write in place, also from inside branches and loops. Here every write
makes a new Variable, and control flow passes on what it changes, so that the Program has no hidden state.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from ... import ops
from ..._graph.opset.graph import CALL, DTYPE_CODES, SAME_AS, Block, Graph, Node, Var, damaged, names_in
from ..._graph.passes import backward_ops, pruning, training
from ...checkpoint._errors import Refusal
from .. import _format, _program
from .._program import Program, transformed, variables_in
from .._variable import Variable
from . import _array_rules
from ._rules import RULES, Call, Rule, UnsupportedError, sources

Scope = dict[str, Variable]

_CONTROL_FLOW = {"PIR": ("if", "while", "yield", CALL), "ProgramDesc": ("conditional_block", "while")}
# PIR ops that end in an underscore overwrite their first operand, but for these.
_OVERWRITTEN = {"assign_out_": 1, "batch_norm_": None, "sync_batch_norm_": None}
# These overwrite their scales, and only in training.
_OVERWRITTEN |= dict.fromkeys(("quantize_linear_", "dequantize_linear_", "moving_average_abs_max_scale_"))
_OVERWRITTEN |= {
    f"fake_quantize_{kind}_abs_max_": None for kind in ("range", "moving_average", "dequantize_moving_average")
}
# Ops whose result has the elements of their first operand.
_KEEP_ELEMENTS = (ops.assign, ops.cast, ops.reshape, ops.unsqueeze, ops.squeeze)


def _rule_for(graph: Graph, node: Node) -> Rule | None:
    table = RULES[graph.format]
    return table.get(node.type) or table.get(node.type.removesuffix("_"))


def _unknown_ops(graph: Graph) -> list[str]:
    unknown = {node.type for node in graph.block.walk() if _rule_for(graph, node) is None}
    return sorted(unknown.difference(_CONTROL_FLOW[graph.format]))


def dtype_of(given: Any) -> Any:
    """None where the file leaves the dtype open."""
    if isinstance(given, str):
        return None if given.startswith("Undefined") else given
    return None if given == -1 else DTYPE_CODES[given]


def _is_integral(variable: Variable) -> bool:
    return bool(variable._kind.kind == "i")


class _Translator:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.program = graph, Program()
        self.block = self.program.global_block()
        self.scope: Scope = {}
        # The result of an in-place op is another name for its operand.
        self.aliases: dict[str, str] = {}
        # The elements of constants, and of shapes put together from numbers and one-element variables.
        self.elements: dict[int, list[Any]] = {}
        self.problems: set[str] = set()
        self.numbers = itertools.count()
        for node in graph.block.walk():
            position = _OVERWRITTEN.get(node.type, 0) if node.type.endswith("_") else None
            target, result = node.inputs.get(position), node.outputs.get(0)
            if isinstance(target, str) and isinstance(result, str) and self.same_type(target, result):
                self.aliases[result] = self.aliases.get(target, target)

    def type_of(self, name: str) -> Var:
        return self.graph.variables.get(name) or Var()

    def same_type(self, first: str, second: str) -> bool:
        a, b = self.type_of(first), self.type_of(second)
        return a.is_array or (a.dtype, len(a.shape)) == (b.dtype, len(b.shape))

    def declare(self, name: str, **flags: bool) -> None:
        kind = self.graph.variables[name]
        self.scope[name] = self.block.create_var(
            name, kind.shape, kind.dtype, kind.parameter, stop_gradient=kind.stop_gradient, **flags
        )

    def fresh(self, name: str) -> Variable:
        kind = self.type_of(name)
        unique = f"{name}@{next(self.numbers)}"
        return self.block.create_var(unique, kind.shape, kind.dtype, stop_gradient=kind.stop_gradient)

    def write(self, name: str | None) -> Variable | None:
        if name is None:
            return None
        key = self.aliases.get(name, name)
        if not (self.type_of(key).persistable and self.block.parent is None):
            self.scope[key] = self.fresh(name)
        return self.scope[key]

    def read(self, name: Any) -> Any:
        if not isinstance(name, str):
            return name if name is None else [self.read(each) for each in name]
        key = self.aliases.get(name, name)
        if key not in self.scope and self.type_of(key).is_array:
            self.block.append(_array_rules.empty_array, outputs=[self.write(key)])
        if key not in self.scope:
            raise damaged(f"`{name}` is used, but no op gives it or it is only meant for Paddle's backward ops")
        return self.scope[key]

    def plain(self, variables: Iterable[Variable]) -> list[Any]:
        return [item for each in variables for item in self.elements.get(id(each), [each])]

    def operand(self, node: Node, position: int, pattern: str) -> Any:
        slots = [position] if self.graph.format == "PIR" else sources(pattern)
        given = next((node.inputs[slot] for slot in slots if node.inputs.get(slot)), None)
        if given is None:
            return next((node.attributes[name] for name in sources(pattern) if name in node.attributes), None)
        variables = self.read([given] if isinstance(given, str) else given)
        if pattern.endswith("*"):
            return variables
        if pattern[0] not in "([":
            return variables[0]
        items = self.plain(variables)
        if pattern[0] == "(":
            return items[0] if len(items) == 1 else variables[0]
        is_vector = len(items) == 1 and isinstance(items[0], Variable) and items[0]._sizes not in ((), (1,))
        return items[0] if is_vector else items

    def attributes(self, node: Node, rule: Rule) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if "result_dtype" in rule.attributes:
            found["result_dtype"] = self.type_of(names_in(node.outputs)[0]).dtype
        for name, value in node.attributes.items():
            if name in rule.attributes:
                ours = rule.attributes[name]
                found[ours] = dtype_of(value) if ours == "dtype" else value
            elif not rule.can_drop(name, value):
                raise UnsupportedError(f"{name}={str(value)[:40]}")
        for name in rule.attributes.keys() & node.inputs.keys():
            if node.inputs[name]:
                items = self.plain(self.read(node.inputs[name]))
                found[rule.attributes[name]] = items[0] if len(items) == 1 else items
        return found

    def nested(self, leaf: Any) -> Any:
        if not isinstance(leaf, Call):
            return leaf
        args, kwargs = transformed(self.nested, (leaf.args, leaf.kwargs))
        like = variables_in([args, kwargs])[0]
        shape = like._sizes if leaf.shape is None else leaf.shape
        result = self.block.create_var(f"step@{next(self.numbers)}", shape, like._kind)
        self.block.append(leaf.function, args, kwargs, [result])
        return result

    def note_elements(self, made: Call, args: Sequence[Any], result: Variable) -> None:
        if result.persistable or result.ndim > 1:
            return
        if made.value is not None:
            self.elements[id(result)] = made.value
        elif not _is_integral(result):
            return
        elif made.function in _KEEP_ELEMENTS and id(args[0]) in self.elements and _is_integral(args[0]):
            self.elements[id(result)] = self.elements[id(args[0])]
        elif made.function in (ops.stack, ops.concat) and all(each._sizes in ((), (1,)) for each in args[0]):
            self.elements[id(result)] = self.plain(args[0])

    def add_op(self, node: Node, rule: Rule) -> None:
        is_pir = self.graph.format == "PIR"
        slots = range(len(rule.outputs)) if is_pir else rule.outputs
        given = [node.outputs.get(slot) or None for slot in slots]
        names = [name for each in given for name in (each if isinstance(each, list) else [each])]
        try:
            known = {name for pattern in rule.operands for name in sources(pattern)} | rule.attributes.keys()
            for slot, held in node.inputs.items():
                if held and (slot >= len(rule.operands) if is_pir else slot not in known):
                    raise UnsupportedError(f"the input {slot}")
            if node.type == "write_to_array":
                node.inputs["Out"] = names
            operands = [self.operand(node, *each) for each in enumerate(rule.operands)]
            made = rule.build(*operands, **self.attributes(node, rule))
        except UnsupportedError as error:
            self.problems.add(f"{node.type} with {error}")
            for name in names:
                self.write(name)
            return
        args, kwargs = transformed(self.nested, (made.args, made.kwargs))
        outputs = [self.write(name) for name in names]
        self.block.append(made.function, args, kwargs, outputs, **made.details)
        if len(outputs) == 1 and outputs[0] is not None:
            self.note_elements(made, args, outputs[0])

    def changed_by(self, node: Node) -> list[str]:
        """The outer variables that the blocks of `node` assign."""
        escaping = node.outputs.get("Out", ())
        for name in escaping:
            if self.type_of(name).is_array:
                self.read(name)
        written = (name for block in node.blocks for each in block.walk() for name in names_in(each.outputs))
        keys = dict.fromkeys(self.aliases.get(name, name) for name in written)
        return [key for key in keys if key in self.scope or key in escaping]

    def add_block(self, source: Block, inputs: Sequence[str], first: Sequence[str], last: Sequence[str]) -> Any:
        """A nested block. Its results are `first`, what it yields, and `last`; None for what is unassigned."""
        outer, scope = self.block, self.scope
        self.block, self.scope = self.program.new_block(outer), dict(scope)
        inner = self.block
        inner.inputs = [self.write(name) for name in inputs]  # type: ignore[misc]
        yielded = self.add_nodes(source)
        inner.results = [*self.read(first), *yielded, *map(self.scope.get, last)]
        self.block, self.scope = outer, scope
        return inner

    def add_branches(self, node: Node) -> None:
        if node.attributes.get("is_scalar_condition") is False:
            self.problems.add("conditional_block with is_scalar_condition=False")
        predicate, changed = self.read(node.inputs.get(0) or node.inputs["Cond"][0]), self.changed_by(node)
        blocks = [self.add_block(each, (), (), changed) for each in [*node.blocks, Block()][:2]]
        results = list(node.outputs.values()) if node.type == "if" else []
        self.block.append("cond", [predicate, *blocks], outputs=[self.write(name) for name in results + changed])

    def add_loop(self, node: Node) -> None:
        (body,), changed = node.blocks, self.changed_by(node)
        if self.graph.format == "PIR":
            (going, *starts), results, test = (
                self.read(list(node.inputs.values())),
                list(node.outputs.values()),
                [],
            )
        else:
            (going,), starts, results, test = self.read(node.inputs["Condition"]), [], [], node.inputs["Condition"]
        starts += map(self.scope.get, changed)
        block = self.add_block(body, [*body.arguments, *changed], test, changed)
        if not len(starts) == len(block.inputs) == len(block.results) - 1:
            raise damaged("a loop does not yield as many values as it carries")
        self.block.append(
            "while", [going, block, starts], outputs=[self.write(name) for name in results + changed]
        )

    def add_nodes(self, source: Block) -> list[Any]:
        """Translate the ops of a block; the result is what it yields."""
        for node in source.nodes:
            try:
                if node.type == "yield":
                    return self.read(list(node.inputs.values()))  # type: ignore[no-any-return]
                if (rule := _rule_for(self.graph, node)) is not None:
                    self.add_op(node, rule)
                elif node.type == CALL:
                    inputs, outputs = self.read(node.inputs[0]), list(map(self.write, node.outputs[0]))
                    _format.load_call(node.attributes["call"], self.block, inputs, outputs)  # type: ignore[arg-type]
                elif node.type == "while":
                    self.add_loop(node)
                else:
                    self.add_branches(node)
            except _format.ProgramError as error:
                raise Refusal(str(error)) from None
            except (
                LookupError,
                TypeError,
                ValueError,
                AssertionError,
                RecursionError,
                AttributeError,
                ArithmeticError,
            ) as error:
                raise damaged(f"its op {node.type} is malformed ({type(error).__name__}: {error})") from None
        return []

    def drop_folded_constants(self, kept: Iterable[Variable]) -> None:
        used = set(map(id, kept))

        def visit(block: _program.Block) -> None:
            used.update(map(id, variables_in(block.results)))
            remaining = []
            for op in reversed(block.ops):
                if len(op.outputs) == 1 and id(op.outputs[0]) in self.elements and id(op.outputs[0]) not in used:
                    del self.program._variables[op.outputs[0].name]  # type: ignore[union-attr]
                    continue
                remaining.append(op)
                used.update(map(id, variables_in([op.args, op.kwargs])))
                for inner in op.blocks():
                    visit(inner)
            block.ops[:] = reversed(remaining)

        visit(self.block)

    def name_results(self) -> None:
        """Give outputs the names that Paddle's predictor does, and the last value of each variable its own."""
        named = {name: each for name, each in self.scope.items() if self.graph.format != "PIR"}
        own = self.graph.signature.get("fetches")  # what they were called in the Program that we saved
        has_own = isinstance(own, list) and list(map(type, own)) == [str] * len(self.graph.fetches)
        names = own if has_own and len(set(own)) == len(own) else self.graph.fetch_names  # type: ignore[arg-type]
        for name, source in zip(names, self.graph.fetches):  # type: ignore[arg-type]
            result = self.read(source)
            if name != source and (result.is_data or result.persistable or id(result) in map(id, named.values())):
                self.block.append(ops.assign, [result], outputs=[result := self.fresh(source)])
            named[name] = result
            self.program.fetches.append(result)
        self.drop_folded_constants(self.program.fetches)
        for name, variable in named.items():
            if self.block.has_var(variable.name) and not self.block.has_var(name):
                variable.name = name


def _restore_calls(graph: Graph) -> None:
    """Our own files say which calls were decomposed. If one is not known here, the decompositions serve."""
    try:
        notes = [node.attributes["call"] for node in graph.block.walk() if node.type == SAME_AS]
        is_known = all(map(_format.is_known_call, notes))
    except (LookupError, TypeError, ValueError, RecursionError):
        raise damaged("a note on a call is malformed") from None
    (pruning.restore_calls if is_known else pruning.keep_decompositions)(graph)


def translate(graph: Graph) -> Program:
    _restore_calls(graph)
    training.replace_backward(graph)
    backward_ops.expand_backward_ops(graph, RULES["PIR"])
    if unknown := _unknown_ops(graph):
        raise Refusal(f"its graph has ops that are not supported: {', '.join(unknown)}")
    if not all(isinstance(name, str) and name in graph.variables for name in graph.feeds + graph.fetches):
        raise damaged("an input or output is not a tensor")
    translator = _Translator(graph)
    for name, kind in graph.variables.items():
        if kind.persistable:
            translator.declare(name, persistable=True)
        elif name in graph.feeds:
            translator.declare(name, is_data=True)
    translator.program.feeds = translator.read(graph.feeds)
    translator.add_nodes(graph.block)
    if translator.problems:
        raise Refusal(f"its graph has settings that are not supported: {'; '.join(sorted(translator.problems))}")
    translator.name_results()
    translator.program.signature = graph.signature | {"output_names": graph.fetch_names}
    return translator.program
