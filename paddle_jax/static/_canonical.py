"""`canonicalize`: the one pass from a Program's API calls into the op set.

A call is made on tensors that stand for the graph's variables. It goes in whole if `_graph/passes` has a rule for
it; else each of its ops does, whole or as JAX's primitives; and else the call itself is kept, in our dialect.
"""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
import operator
import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._core import dtypes
from .._core.access import array_of, is_stopped, set_stopped, storage_of, value_of
from .._core.dispatch import interception, mutation, staging
from .._core.dispatch.op import on_host
from .._core.dispatch.registry import meant
from .._core.ir import dim
from .._core.ir.dim import Dim
from .._core.ir.value import Value
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import Tape, state
from .._core.tensor import Tensor, share, wrap
from .._graph.opset.graph import CALL, SAME_AS, Graph, Node
from .._graph.opset.graph import Block as GraphBlock
from .._graph.passes import control_flow, pruning, ranks, rules, shape_rules
from .._graph.passes.builder import Term, Type, Unsupported
from .._graph.passes.lists import Array
from .._graph.passes.tracing import Tracer, tensor
from ..amp._policy import Policy
from . import _catalog, _format, _jax_calls, _views
from ._paddle_graphs._rules import RULES
from ._program import Block, Operation, Program, leaves, transformed
from ._variable import Variable

Environment = dict[str, Any]

# A call on constants is made now, if its results have no more elements.
_FOLDED_ELEMENTS = 1 << 12
_CONSTANT_NODES = frozenset({"full", "full_int_array", "assign_value_"})
_ON_SIZES: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "floordiv": operator.floordiv,
    "mod": operator.mod, "max": dim.maximum, "min": dim.minimum,
}  # fmt: skip
_ON_TERMS = {
    "sub": "subtract", "mul": "multiply", "truediv": "divide", "floordiv": "floor_divide", "mod": "remainder",
    "pow": "elementwise_pow", "max": "maximum", "min": "minimum", "eq": "equal", "ne": "not_equal",
    "lt": "less_than", "le": "less_equal", "gt": "greater_than", "ge": "greater_equal",
}  # fmt: skip
# Their errors say more than those of the ops that they become.
_CHECKS = ("require", "squeeze_exactly")
# Where a list of sizes may also be given as separate arguments.
_SPREAD = ("reshape", "expand")


class Canonical(NamedTuple):
    graph: Graph
    # The calls that stayed in our dialect, each with what stood in the way.
    foreign: list[str]


class _UntracedGradientError(BaseException):
    """A gradient passes through a call that has no form in the op set, so it must be taken when the graph runs."""


@_catalog.register("with_gradient")
def _with_gradient(x: Tensor) -> Tensor:
    if is_stopped(x):
        set_stopped(x := wrap(value_of(x)), False)
    return x


@_catalog.register("squeeze_exactly")
def _squeeze_exactly(x: Tensor, axes: Sequence[int], rank: int, where: str) -> Tensor:
    if (result := x.squeeze(list(axes) or None)).ndim != rank:
        raise ValueError(
            f"(InvalidArgument) The model was exported for a `squeeze`{where and f' at {where}'} that leaves "
            f"{rank} axes, but of shape {list(x.shape)} it leaves {result.ndim}. Name the axes that are always 1."
        )
    return result


def _is_constant(leaf: Any) -> bool:
    return (
        value_of(leaf).data is not None if isinstance(leaf, Tensor) else not isinstance(leaf, Dim | Array | Block)
    )


def _is_tracked(arguments: Any) -> bool:
    return state.grad_enabled and any(
        isinstance(each, Tensor) and not is_stopped(each) for each in leaves(arguments)
    )


def _refuse_randomness() -> int:
    raise Unsupported("a random draw")


def _bound(op: Operation, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, Any]:
    """The arguments of a call under the names of its parameters, and the defaults of those."""
    signature = inspect.signature(op.function)
    known = signature.parameters
    if op.type in _SPREAD and len(args) > 2 and not isinstance(args[2], str | None):
        args = [args[0], list(args[1:])]
    kwargs = {key if key in known else meant(op.function, key, known) or key: each for key, each in kwargs.items()}
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError as error:
        raise Unsupported(str(error)) from None
    bound.apply_defaults()
    given = {name: each for name, each in bound.arguments.items() if name != "out" or each is not None}
    return given, {name: each.default for name, each in known.items()}


class _Canonicalizer:
    def __init__(
        self, program: Program, frozen: bool, untraced: _UntracedGradientError | None, exact: Collection[str]
    ) -> None:
        self.program, self.tracer, self.foreign = program, Tracer(), dict[Node, str]()
        self.g = self.tracer.graph
        self.g.is_frozen = frozen
        # The results whose rank is a guess, with their names in the graph; and those to check in a run.
        self.guessed, self._exact = dict[str, str](), exact
        ops = [op for block in program.blocks for op in block.ops]
        self._written = {each._memory for op in ops for each in op.writes}
        self._settled = _views.settled(program.blocks[0].ops)
        self._doubtful = _views.doubtful(program.blocks[0].ops, program.fetches)
        self._untraced, self._frozen = untraced, frozen
        assigned = self._written | {each.name for op in ops for each in op.results()}
        self.constants = {each.name for each in program.persistables() if frozen} - assigned
        self._passes_left = 0 if untraced else sum(op.type == "gradients" for op in ops)

    def read(self, nested: Any, environment: Environment) -> Any:
        return transformed(lambda leaf: environment[leaf.name] if isinstance(leaf, Variable) else leaf, nested)

    def term(self, leaf: Any) -> Any:
        """A variable's value as a Term, even if it is a number."""
        return leaf if leaf is None or isinstance(leaf, Array) else self.g.term(self.tracer.term(leaf))

    def source(self, variable: Variable, array: np.ndarray | None = None) -> Tensor:
        if array is not None and variable.name in self.constants:
            set_stopped(constant := wrap(Value(array)), variable.stop_gradient)
            return constant
        like = Type([None if size < 0 else size for size in variable._sizes], variable._kind)
        flags = {"persistable": array is not None, "parameter": variable.is_parameter}
        like = like if array is None else Type(array.shape, array.dtype)
        term = self.g.declare(like, variable.name, stop_gradient=variable.stop_gradient, **flags)
        if array is not None:
            self.g.result.weights[term.name] = array
        made = tensor(self.g.resolved(term))
        set_stopped(made, variable.stop_gradient)
        return made  # type: ignore[no-any-return]

    def run(self, ops: Sequence[Operation], environment: Environment) -> None:
        for op in ops:
            self.g.stops = not op.grad_enabled or all(v.stop_gradient for v in (*op.results(), *op.writes))
            for copy in (each for each in op.results() if each.name in self._doubtful):
                _views.require_copy(self.tracer, copy, op.reads()[0], environment)
            first = len(self.g.block.nodes)
            with grad_mode(op.grad_enabled and self._passes_left > 0):
                guessing = {"squeeze": self._squeezed, "linalg.solve": self._solved}.get(op.type)
                results = (guessing and guessing(op, environment)) or self._results(op, environment)
            for node in GraphBlock(self.g.block.nodes[first:]).walk():
                node.origin = node.origin or op.type
            self._passes_left -= op.type == "gradients"
            for variable, result in zip(op.outputs, results):
                if variable is not None:
                    environment[variable.name] = self._marked(variable, result, op)

    def _squeezed(self, op: Operation, environment: Environment) -> list[Any] | None:
        """The results of a `squeeze` whose rank a run may find otherwise. None for any other, or loaded, call."""
        if op.type != "squeeze" or not op.where or op.writes or self._is_shared(op):
            return None
        (x, axis, *_), (result,) = _bound(op, op.args, op.kwargs)[0].values(), op.outputs
        axes = [each for each in leaves(axis) if each is not None]
        if result is None or not x.ndim or not all(type(each) is int for each in axes):
            return None
        if all(x._sizes[each] >= 0 for each in axes or range(x.ndim)) or (axes and self._frozen):
            return None  # ONNX's own op checks the axes that it is given
        if result.name in self._exact:
            arguments = [x, axes, result.ndim, os.path.basename(op.where)]
            op = dataclasses.replace(
                op, type="squeeze_exactly", function=_squeeze_exactly, args=arguments, kwargs={}
            )
        results = self._results(op, environment)
        self.guessed[result.name] = self.term(results[0]).name
        return results

    def _solved(self, op: Operation, environment: Environment) -> list[Any] | None:
        """The results of a `solve` whose free sizes decide whether it is given vectors. None for any other."""
        (x, y, left, *_), (result,) = _bound(op, op.args, op.kwargs)[0].values(), op.outputs
        if result is None or not left or not x.ndim - 1 == y.ndim > 1 or -1 not in x._sizes + y._sizes:
            return None
        if _is_tracked(given := self.read([x, y], environment)):
            raise _UntracedGradientError("solve: vectors or a matrix, by a free size")
        g, (a, b) = self.g, map(self.term, given)
        if result.name in self._exact:
            are_vectors = g.binary("equal", g.sizes(a.shape[:-1]), g.sizes(b.shape)).reduce("all", [0])
            control_flow.require(g, are_vectors if result.ndim == y.ndim else g.op("logical_not", are_vectors))
        solution = g.op("solve", a, b, like=Type([None if n < 0 else n for n in result._sizes], result._kind))
        self.guessed[result.name] = solution.name
        return [tensor(solution)]

    def _marked(self, variable: Variable, result: Any, op: Operation) -> Any:
        """`stop_gradient` may have been set by hand."""
        if not variable._is_marked or not isinstance(result, Tensor) or variable._kind not in dtypes.INEXACT:
            return result
        if not variable.stop_gradient and not self._untraced:
            return _with_gradient(result)
        name = "Tensor.detach" if variable.stop_gradient else "with_gradient"
        mark = Operation(name, _with_gradient, [variable], {}, [variable._twin(variable.block)])
        if self._untraced:
            return self._kept(mark, {variable.name: result}, self._untraced)[0]
        return self._noted(mark, [result], [result.detach()], len(self.g.block.nodes))[0]

    def _results(self, op: Operation, environment: Environment) -> list[Any]:
        args, kwargs = self.read((op.args, op.kwargs), environment)
        if op.type == "size_of":
            return [value_of(args[0]).shape[args[1]]]
        if op.type.startswith("number."):
            return [self._number(op.type.removeprefix("number."), args)]
        if op.type == "random_key":
            return self._kept(op, environment, None)
        if op.type == "gradients" and self._untraced:
            return self._kept(op, environment, self._untraced)
        is_constant = not op.has_effect() and all(map(_is_constant, leaves([args, kwargs])))
        if is_constant and (self._frozen or all(0 <= np.prod(v._sizes) <= _FOLDED_ELEMENTS for v in op.results())):
            with contextlib.suppress(Unsupported):
                return self._computed(op, args, kwargs)
        nodes, first, losses = self.g.block.nodes, len(self.g.block.nodes), self.tracer.losses
        inputs = [environment[each.name] for each in op.reads()]
        inputs = [wrap(value_of(each)) if op.writes and isinstance(each, Tensor) else each for each in inputs]
        wholes = [share(storage_of(each)) for each in self.read(list(op.writes), environment)]
        before = list(map(value_of, wholes))
        try:
            results = self._converted(op, args, kwargs, environment)
        except Exception as error:
            for whole, value in zip(wholes, before):
                mutation.assign(whole, wrap(value))
            nodes[first:] = [node for node in nodes[first:] if not pruning.has_effect(node)]
            if is_constant and op.type != "appended":
                with contextlib.suppress(Unsupported):
                    return self._computed(op, args, kwargs)
            if _is_tracked(self.read(op.reads(), environment)):
                raise _UntracedGradientError(f"{op.type}: {error}") from error
            return self._kept(op, environment, error)
        kinds = [node.type.removesuffix("_") for node in nodes[first:] if node.type not in _CONSTANT_NODES]
        is_exact = (len(kinds) == 1 and kinds[0] in RULES["PIR"]) or (
            not kinds and op.type in ("clone", "assign", "to_tensor")
        )
        is_exact = is_exact and not self._untraced
        if (
            is_exact and losses == self.tracer.losses and op.grad_enabled and op.type not in _CHECKS
        ) or is_constant:
            return results
        return self._noted(op, inputs, results, first, self.read(_format.written_by(op), environment))

    def _computed(self, op: Operation, args: Any, kwargs: Any) -> list[Any]:
        if op.type in ("appended", "paddle.empty_array") or _is_tracked([args, kwargs]):
            raise Unsupported
        own, state.tape = state.tape, Tape()
        try:
            with staging.suspended(_refuse_randomness), on_host():
                results = leaves(op.function(*args, **kwargs))
                for each in leaves([results, args, kwargs]):
                    if isinstance(each, Tensor):
                        array_of(each)
                return results
        finally:
            state.tape = own

    def _number(self, name: str, operands: list[Any]) -> Any:
        if name in _ON_SIZES and all(isinstance(each, int | Dim) for each in operands):
            return _ON_SIZES[name](*operands)
        terms = list(map(self.term, operands))
        is_whole = name != "truediv" and not any(each.dtype.kind == "f" for each in terms)
        x, y = (each.astype(dtypes.INT64 if is_whole else dtypes.FLOAT64) for each in terms)
        return tensor(self.g.binary(_ON_TERMS.get(name, name), x, y))

    def _converted(self, op: Operation, args: Any, kwargs: Any, environment: Environment) -> list[Any]:
        if op.type in ("cond", "while"):
            form: Callable[..., list[Any]] = self._cond if op.type == "cond" else self._while
            return form(op, *args, environment)
        if op.type in ("require", "paddle.assert"):
            holds = control_flow.truth(self.g, self.term(args[0]))
            expected = op.type != "require" or args[1]
            control_flow.require(self.g, holds if expected else self.g.op("logical_not", holds), is_guard=True)
            return []
        if op.has_effect() or op.blocks():
            raise Unsupported("what it does besides computing")
        if op.type == "gradients":  # the engine makes a missing seed on the host, where sizes must be fixed
            ones = (tensor(self.g.full(each.shape, 1, each.dtype)) for each in map(self.term, args[0]))
            args[2] = [one if seed is None else seed for one, seed in zip(ones, args[2])]
        if op.type == "autocast":
            return self._in_precision(op, *args, environment)  # type: ignore[call-arg]
        if not _is_tracked([args, kwargs]) or op.type in ("appended", "shape", "numel"):
            with contextlib.suppress(Unsupported):
                return leaves(self._by_rule(op, args, kwargs))
        written, self.tracer.keeps_views = self.read(list(op.writes), environment), self._is_shared(op)
        self.tracer.may_assume = not self._is_shared(op) and all(each._root is None for each in op.writes)
        self.tracer.in_backward = op.type == "gradients"
        is_operator = op.type.startswith("Tensor.__") and not op.type.endswith("item__")
        try:
            args, kwargs = self._with_tensors((args, kwargs)) if is_operator else (args, kwargs)
            results = self.tracer.call(op.function, args, kwargs, written)
        except Exception as error:
            if isinstance(error, Unsupported) or not any(isinstance(each, Dim) for each in leaves([args, kwargs])):
                raise
            results = self.tracer.call(op.function, self._with_tensors(args), self._with_tensors(kwargs), written)
        has_numbers = any(each._is_number for each in op.reads())
        for position, (variable, result) in enumerate(zip(op.outputs, results)):
            if variable is None or variable._is_number or result is None:
                continue
            if not isinstance(result, Tensor):
                raise Unsupported("a result that is no tensor")
            if op.type == "squeeze" and result.ndim > variable.ndim:
                raise Unsupported("a free axis that it drops")
            if has_numbers and result.dtype != variable.dtype:  # a number that became a tensor has had a say
                results[position] = result.astype(variable.dtype)
        return results

    def _with_tensors(self, arguments: Any) -> Any:
        return transformed(lambda each: tensor(self.g.size(each)) if isinstance(each, Dim) else each, arguments)

    def _in_precision(
        self, op: Operation, settings: Any, name: Any, args: Any, kwargs: Any, environment: Any
    ) -> Any:
        function: Any = _catalog.find(name) if isinstance(name, str) else name
        self.tracer.precision, self.tracer.losses = Policy.from_description(settings), self.tracer.losses + 1
        try:
            return self.tracer.call(function, args, kwargs, self.read(list(op.writes), environment))
        finally:
            self.tracer.precision = None

    def _by_rule(self, op: Operation, args: Any, kwargs: Any) -> Any:
        def terms(nested: Any) -> Any:
            return transformed(self.tracer.term, nested)

        def put(whole: Tensor, part: Any) -> Any:
            return tensor(shape_rules.setitem(self.g, *terms([whole, args[1], part])))

        def take(whole: Any) -> Any:
            arguments = _bound(op, terms([whole, *args[1:]] if args else []), terms(kwargs))
            return transformed(tensor, rules.apply(rules.CALLS[op.type], self.g, *arguments))

        if op.type == "Tensor.__setitem__":
            mutation.assign(args[0], put(args[0], args[2]))
            return []
        is_shared = self._is_shared(op)
        if op.type not in rules.CALLS or op.writes or (is_shared and op.type != "Tensor.__getitem__"):
            raise Unsupported
        result = take(args[0] if args else None)
        return mutation.as_view(args[0], result, take, put, strides=lambda _: None) if is_shared else result

    # Our dialect

    def _noted(
        self, op: Operation, inputs: list[Any], results: list[Any], first: int, written: Sequence[Tensor] = ()
    ) -> list[Any]:
        """Note which call the nodes from `first` on stand for, so that loading can make it again."""
        if self._frozen:
            return results
        outputs = [each for variable, each in zip(op.outputs, results) if variable is not None] + list(written)
        is_random = any(each.op is not None and each.op.type == "random_key" for each in op.reads())
        is_view = any(each._root is not None for each in op.writes)
        is_pure = not (is_view or op.blocks() or is_random or op.type == "gradients" or self._is_shared(op))
        description = None
        if is_pure and all(isinstance(each, Tensor) and not _is_constant(each) for each in outputs):
            with contextlib.suppress(_format.ProgramError):
                description = _format.dump_call(op)
        if description is None or any(isinstance(each, Array) for each in inputs):
            for node in self.g.block.nodes[first:]:
                node.attributes.pop(pruning.GUARD, None)
            return results
        old = list(map(self.term, outputs))
        terms = control_flow.owned(self.g, old, self.g.block.nodes[first:])
        for term, new in zip(old, terms):
            new.sizes = term.sizes
        self.g.add(SAME_AS, [list(map(self.term, inputs))], [terms], call=description, has_effect=op.has_effect())
        copies = {id(each): tensor(new) for each, term, new in zip(outputs, old, terms) if new is not term}
        for each in written:
            if id(each) in copies and not _is_tracked(each):
                mutation.assign(each, copies.pop(id(each)))
        return [copies.get(id(each), each) if not _is_tracked(each) else each for each in results]

    def _is_shared(self, op: Operation) -> bool:
        """Whether a result is a view of memory that some op may yet write."""
        views = (each for each in op.results() if each._root is not None and each.name not in self._settled)
        return any(each._memory in self._written for each in views)

    def _kept(self, op: Operation, environment: Environment, why: BaseException | None) -> list[Any]:
        """The call in our dialect. Its results are its own, then the new values of what it writes."""
        label = "jax_op" if _jax_calls.is_jax_op(op) or op.type == "stablehlo" else op.type
        try:
            description = _format.dump_call(_jax_calls.as_stablehlo(op) if _jax_calls.is_jax_op(op) else op)
            if any(isinstance(environment[each.name], Array) for each in op.reads()):
                raise _format.ProgramError("This Program cannot be saved: it uses a list that a loop has grown.")
            if self._is_shared(op):
                raise _format.ProgramError("This Program cannot be saved: it writes through a view; clone() that.")
        except _format.ProgramError as error:
            raise _format.ProgramError(f"{error} Its op `{label}` has no form in Paddle's ops: {why}") from why
        written = _format.written_by(op)
        likes = [Type([None if n < 0 else n for n in each._sizes], each._kind) for each in op.results() + written]
        outputs = list(map(self.g.declare, likes))
        inputs = [self.term(environment[each.name]) for each in op.reads()]
        node = self.g.add(CALL, [inputs], [outputs], call=description, has_effect=op.has_effect())
        self.foreign[node] = f"`{label}`" + (f" ({why})" if str(why or "") else "")
        node.origin = self.foreign[node].replace("`", "", 2)
        results = iter([tensor(self.g.resolved(each)) for each in outputs])
        own = [None if each is None else next(results) for each in op.outputs]
        for variable, result in zip(written, results):
            try:
                self._store(environment[variable.name], result)
            except dim.Undecided as error:
                raise _format.ProgramError(
                    f"This Program cannot be saved: `{op.type}`{op.where and f' at {op.where}'} writes through a "
                    f"view from `{(variable.op or op).type}` of a tensor with free sizes. Fix them in "
                    "`input_spec`, or write to a clone()."
                ) from error
        return own

    # Control flow

    def _store(self, target: Tensor, source: Tensor) -> None:
        old, new = self.term(target), self.term(source)
        if old.dtype == new.dtype and old.ndim == new.ndim and all(map(_may_equal, old.shape, new.shape)):
            mutation.assign(target, tensor(self.g.typed(new, old.shape)))
        else:
            mutation.rebind(target, value_of(source))

    def _changed(self, op: Operation, environment: Environment) -> list[str]:
        """The outer tensors that the blocks of `op` write or assign."""
        # A view is cut again when it is read, which must not happen first inside a block.
        transformed(self.tracer.term, self.read(op.reads(), environment))
        names = (name for each in op.changes() for name in (each._memory, each.name))
        return [name for name in dict.fromkeys(names) if isinstance(environment.get(name), Tensor)]

    @contextlib.contextmanager
    def _inside(self, changed: list[str], environment: Environment) -> Iterator[Environment]:
        before = [(environment[name], wrap(value_of(environment[name]))) for name in changed]
        try:
            with self.tracer.inside_a_block():
                yield dict(environment)
        finally:
            for target, source in before[::-1]:
                self._store(target, source)

    def _block(self, block: Block, changed: list[str], environment: Environment) -> list[Any]:
        self.run(block.ops, environment)
        return list(
            map(self.term, self.read(block.results, environment) + [environment[name] for name in changed])
        )

    def _cond(self, op: Operation, predicate: Any, yes: Block, no: Block, environment: Environment) -> list[Any]:
        if _is_constant(predicate):
            self.run((block := yes if predicate else no).ops, environment)
            return self.read(block.results, environment)  # type: ignore[no-any-return]
        changed, arrays = self._changed(op, environment), dict[int, Array]()
        rules.need(not _is_tracked(self.read(op.reads(), environment)), "a gradient through a branch")

        def path(block: Block) -> list[Any]:
            with self._inside(changed, environment) as inner:
                results = self._block(block, changed, inner)
            for at, each in enumerate(results):
                if isinstance(each, Array):
                    is_outer = any(each is other for other in environment.values())
                    rules.need(is_outer and arrays.setdefault(at, each) is each, "a list that a branch makes")
            return [None if isinstance(each, Array) else control_flow.unless_unassigned(each) for each in results]

        results = control_flow.branch(self.g, self.term(predicate), lambda: path(yes), lambda: path(no))
        return self._delivered([arrays.get(at, each) for at, each in enumerate(results)], changed, environment)

    def _delivered(self, results: list[Any], changed: list[str], environment: Environment) -> list[Any]:
        results, count = list(map(tensor, results)), len(results) - len(changed)
        for name, result in zip(changed, results[count:]):
            self._store(environment[name], result)
        return results[:count]

    def _while(self, op: Operation, going: Any, body: Block, carried: Any, environment: Environment) -> list[Any]:
        rules.need(not _is_tracked(self.read(op.reads(), environment)), "a gradient through a loop")
        changed, in_place = self._changed(op, environment), set[int]()
        starts = [*map(self.term, carried), *(self.term(environment[name]) for name in changed)]
        for at, variable in enumerate(body.inputs):
            starts[at] = control_flow.unless_unassigned(starts[at]) or Type(
                [None if n < 0 else n for n in variable._sizes], variable._kind
            )
        plain = [at for at, each in enumerate(starts) if not isinstance(each, Array)]

        def spread(terms: Sequence[Term]) -> list[Any]:
            given = dict(zip(plain, terms))
            return [given.get(at, each) for at, each in enumerate(starts)]

        def trip(terms: list[Term]) -> list[Any]:
            inputs = list(map(tensor, spread(terms)))
            with self._inside(changed, environment) as inner:
                for name, each in zip(changed, inputs[len(carried) :]):
                    self._store(inner[name], each)
                inner.update(zip((each.name for each in body.inputs), inputs))
                again, *results = self._block(body, changed, inner)
                kept = zip(self.read(body.results[1:], inner), inputs, body.inputs)
                in_place.update(at for at, (a, b, v) in enumerate(kept) if a is b and v._memory in self._written)
            rules.need(
                all(results[at] is starts[at] for at in range(len(starts)) if at not in plain), "a new list"
            )
            return [again, *(results[at] or term for at, term in zip(plain, terms))]

        finals = spread(control_flow.loop(self.g, self.term(going), [starts[at] for at in plain], trip))
        results = self._delivered(finals, changed, environment)
        for at in in_place:  # the body has written to the very tensor that the loop was given
            if isinstance(carried[at], Tensor):
                self._store(carried[at], results[at])
        return results


def _may_equal(a: dim.Size, b: dim.Size) -> bool:
    return isinstance(a, Dim) or isinstance(b, Dim) or a == b


def _fed(ops: Sequence[Operation], known: set[str]) -> list[Operation]:
    """Without the ops that depend on an input which has been pruned."""
    kept = []
    for op in ops:
        if known.issuperset(op.input_arg_names):
            known.update(op.output_arg_names)
            kept.append(op)
    return kept


def canonicalize(
    program: Program, weights: Mapping[str, Tensor], whole: bool = False, frozen: bool = False
) -> Canonical:
    """An inference Program in the op set, with its weights. With `whole`, what no output needs stays too.

    A `frozen` graph is for another runtime: what depends on weights alone is computed now, and it has no notes.
    """
    arrays = {name: array_of(each) for name, each in weights.items()}
    untraced, exact = None, set[str]()
    while True:
        walker = _Canonicalizer(program, frozen, untraced, exact)
        try:
            found = _canonical(walker, arrays, whole)
        except _UntracedGradientError as error:
            if untraced:
                raise
            untraced = error
            continue
        matters = ranks.relied_on(found.graph) if walker.guessed else ()
        if exact or not (exact := {name for name, own in walker.guessed.items() if own in matters}):
            return found


def _canonical(walker: _Canonicalizer, arrays: dict[str, np.ndarray], whole: bool) -> Canonical:
    g, program = walker.g, walker.program
    ops = program.global_block().ops
    with interception.using_policy(None), walker.tracer.tracing():
        environment: Environment = {each.name: walker.source(each) for each in program.feeds}
        environment |= {
            v.name: walker.source(v, arrays[v.name]) for v in program.persistables() if v.name in arrays
        }
        sources = {name: walker.term(each) for name, each in environment.items() if name not in walker.constants}
        ops = _fed(ops, set(environment))
        walker.run(ops, environment)
        with grad_mode(False):
            results = [walker.term(environment[each.name]) for each in program.fetches]
            results = control_flow.owned(g, results, g.block.nodes)
            latest = {name: walker.term(environment[name]) for name in arrays.keys() & sources.keys()}
            changed = [name for name, each in latest.items() if each.name != sources[name].name]
            for name, value in zip(changed, control_flow.owned(g, [latest[name] for name in changed], [])):
                g.op("assign_out_", value, sources[name])
            others = [walker.term(environment[v.name]) for op in ops for v in op.results()] if whole else []
    graph = g.result
    graph.feeds, graph.fetches = [each.name for each in program.feeds], [each.name for each in results]
    graph.fetch_names = program.signature.get("output_names") or [f"fetch_name_{i}" for i in range(len(results))]
    graph.signature = {key: each for key, each in program.signature.items() if key != "output_names"}
    graph.signature["fetches"] = [each.name for each in program.fetches]
    pruning.prune(graph, [*arrays, *(each.name for each in others if isinstance(each, Term))])
    return Canonical(graph, [walker.foreign[node] for node in graph.block.walk() if node.type == CALL])
