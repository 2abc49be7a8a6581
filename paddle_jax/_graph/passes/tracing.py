"""Runs the eager API on tensors that stand for Terms, so that each op adds its nodes to a graph.

The engine resolves views, writes, promotion and gradients as it always does. Free sizes are Dims. Where code
compares one and neither answer is proved or refused, both are built under an `if`. Sizes that are not proved equal
count as different, until a call refuses them so. An op's own special cases for sizes of 1 and 0 get an `if` too.
"""

from __future__ import annotations

import contextlib
import dataclasses
import math
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np

from ..._core.access import is_stopped, storage_of, value_of
from ..._core.base.callers import JAX_FOLDER
from ..._core.base.recorder import Recorder, current
from ..._core.dispatch import mutation
from ..._core.dispatch.interception import Policy
from ..._core.dispatch.op import Op
from ..._core.dtypes import INT64
from ..._core.ir import dim, kernel
from ..._core.ir.dim import Condition, Dim
from ..._core.ir.kernel import Kernel
from ..._core.ir.value import Value
from ..._core.runtime.recording import Recording
from ..._core.runtime.tape import Tape, state
from ..._core.tensor import Tensor, share, wrap
from ..._nests import leaves, mapped
from . import (  # noqa: F401
    attention_rules,
    control_flow,
    creation_rules,
    detection_rules,
    fourier_rules,
    geometric_rules,
    linear_algebra_rules,
    lists,
    math_rules,
    network_rules,
    primitive_indexing,
    rules,
    shape_rules,
)
from .builder import Builder, Symbols, Term, Unsupported
from .primitives import decompose
from .pruning import GUARD

_MOST_NESTED_CASES = 3
_MOST_NESTED_EDGES = 2
_MOST_ATTEMPTS = 24
# How NumPy, JAX and the checks of arguments say that they were given a Dim.
_NEEDS_NUMBERS = re.compile("array element|conversion (method|of traced)|[cC]oncrete|must be one int")
# How JAX refuses sizes that it cannot prove to fit.
_MISMATCH = re.compile("[iI]ncompatible shapes|Cannot divide evenly")
# A size with many divisors, larger than any threshold.
_LARGE = 720720 << 10


class _Pending(Value):
    __slots__ = ("term",)

    def __init__(self, term: Term) -> None:
        self.data, self.shape, self.dtype, self.slot = None, term.shape, term.dtype, 0  # type: ignore[assignment]
        self.term, self.producer = term, self

    def flush(self) -> None:
        raise Unsupported("a read of a tensor's values")

    def numpy(self) -> np.ndarray:
        return self.term.graph.sizes_in(self.term)


class _Answer(NamedTuple):
    condition: Condition
    holds: bool

    def opposite(self) -> _Answer:
        return _Answer(self.condition, not self.holds)

    def needs_proof(self, by_name: bool = True) -> bool:
        """Code asks whether sizes are equal to take a short cut, but an integer from a tensor may be -1."""
        is_signed = any(each.bounds()[0] < 0 for each in self.condition.size.symbols())
        return self.condition.relation == ">=" or self.holds or is_signed or (by_name and self.names_a_size())

    def names_a_size(self) -> bool:
        """Whether it asks for a number above 1, as `cross` does for the axis of size 3."""
        size, *others = self.condition.size.symbols()
        rests = (size - self.condition.size, size + self.condition.size)
        return not others and any(type(rest) is int and rest > 1 for rest in rests)

    def emptied(self) -> list[dict[Dim, int]]:
        """The ways to reverse it by making one size 0."""
        ways = []
        for symbol in self.condition.size.symbols():
            with contextlib.suppress(ZeroDivisionError):
                value = dim.evaluate(self.condition.size, {symbol: 0})
                if type(value) is int and self.condition.is_met_by(value) != self.holds:
                    ways.append({symbol: 0})
        return ways


def _is_asked_by_jax() -> bool:
    """Its functions are right for any size, whatever their short cuts are told."""
    frame: Any = sys._getframe(2)
    while frame.f_code.co_filename == dim.__file__:
        frame = frame.f_back
    return bool(frame.f_code.co_filename.startswith(JAX_FOLDER))


class _Sizes(Symbols):
    """Answers as for large, unrelated sizes, and notes each such answer."""

    def __init__(self) -> None:
        super().__init__()
        self.guessed: list[_Answer] = []
        # Of what is asked outside JAX: answers that only a size of 1 or 0 would reverse, and tests of remainders.
        self.edges: list[_Answer] = []
        self.remainders: set[int] = set()
        self._given: dict[tuple[int, str], bool] = {}

    def decide(self, condition: Condition) -> bool:
        size, relation = condition = Condition(self.original(condition.size), condition.relation)
        if not isinstance(size, Dim):
            return condition.is_met_by(size)
        if (id(size), relation) in self._given:
            return self._given[id(size), relation]
        symbols = sorted(size.symbols(), key=str)
        low, high = dim.bounds(dim.evaluate(size, {each: each + 1 for each in symbols}))
        is_own = not _is_asked_by_jax()
        if relation == ">=" and (low >= 0 or high < 0):  # it only asks whether a tensor is empty
            self.edges += [_Answer(condition, low >= 0)] * is_own
            return low >= 0
        holds = relation == ">=" and condition.holds({each: _LARGE * (i + 2) for i, each in enumerate(symbols)})
        self.guessed.append(_Answer(condition, holds))
        if is_own and relation == "==" and _is_trivial(condition):
            self.edges.append(self.guessed[-1])
        elif is_own and relation == "==" and "//" in str(size) and not condition.holds(dict.fromkeys(symbols, 1)):
            self.remainders.update([id(size)] * condition.holds(dict.fromkeys(symbols, _LARGE)))
        return holds

    def learn(self, answer: _Answer) -> None:
        """It holds until the innermost `assuming` ends."""
        self._given = self._given | {(id(answer.condition.size), answer.condition.relation): answer.holds}

    @contextlib.contextmanager
    def assuming(self, *answers: _Answer) -> Iterator[None]:
        before = self._given
        self._given = before | {(id(each.size), each.relation): holds for each, holds in answers}
        try:
            yield
        finally:
            self._given = before


def _is_refusal(error: BaseException | None) -> bool:
    """Whether an op has refused its inputs, so that no graph need handle them."""
    text = str(error)
    if isinstance(error, Unsupported | dim.Undecided | NotImplementedError) or _NEEDS_NUMBERS.search(text):
        return False
    is_tagged = text.startswith("(InvalidArgument)") or bool(_MISMATCH.search(text))
    return is_tagged or isinstance(error, ValueError | AssertionError | IndexError | RuntimeError)


class _Tape(Tape):
    """Gets the kernels that no op of the API stands for, such as pullbacks."""

    def __init__(self, tracer: Tracer) -> None:
        self.recording, self.lock, self.tracer = Recording(), threading.RLock(), tracer

    def record(self, kernel: Kernel, inputs: Sequence[Value], training: bool = False) -> list[Value]:
        return list(map(_value, self.tracer.decomposed(kernel, inputs)))

    def flush(self) -> None:
        raise Unsupported("a read of a tensor's values")


def _value(term: Term) -> Value:
    return _Pending(term) if term.data is None else Value(term.data)


def tensor(leaf: Any) -> Any:
    """The tensor for a Term. Anything else stays as it is."""
    return wrap(_value(leaf)) if isinstance(leaf, Term) else leaf


class Tracer(Recorder):
    has_values = False

    def __init__(self) -> None:
        self._sizes = _Sizes()
        self.graph = Builder(self._sizes)
        self.precision: Policy | None = None
        # Counts the ops that had no rule, and the checks of values that the graph leaves out.
        self.losses = 0
        # Whether the results of the present call must stay views, which those of an `if` are not.
        self.keeps_views = False
        # Pullbacks compare sizes only to take short cuts.
        self.in_backward = False
        # Whether it may take sizes for equal, which can refuse good inputs. We must then load the call itself.
        self.may_assume = True

    @contextlib.contextmanager
    def tracing(self) -> Iterator[None]:
        own, state.tape = state.tape, _Tape(self)
        try:
            with current.top.using("staging", self):
                yield
        finally:
            state.tape = own

    def inside_a_block(self) -> contextlib.AbstractContextManager[None]:
        """What the graph asserts there says nothing of the sizes outside."""
        return self._sizes.assuming()

    def term(self, leaf: Any) -> Any:
        """The Term for a tensor or value. Anything else stays as it is."""
        value = value_of(leaf) if isinstance(leaf, Tensor) else leaf
        if isinstance(value, _Pending):
            return value.term
        return self.graph.constant(value.numpy()) if isinstance(value, Value) else leaf

    def random_key(self, draw: Callable[[], int]) -> Tensor:
        return tensor(self.graph.full((), 0, INT64))

    # Ops

    def run(self, op: Op, args: list[Any]) -> Any:
        def proceed(args: list[Any]) -> Any:
            return op(args, {}, True, instead=lambda sorted_out: self._add(op, sorted_out))

        for position, _ in op.inputs:
            if isinstance(args[position], Dim):
                args[position] = tensor(self.graph.size(args[position]))
        return proceed(args) if self.precision is None else self.precision.run(op, args, proceed)

    def _add(self, op: Op, args: list[Any]) -> Any:
        name = op.function.__name__
        self.losses += name == "_guarded"
        if name in rules.OPS:
            with contextlib.suppress(Unsupported):
                arguments, defaults = (
                    dict(zip(op.names, mapped(self.term, args))),
                    dict(zip(op.names, op.defaults)),
                )
                return mapped(tensor, rules.apply(rules.OPS[name], self.graph, arguments, defaults))
        given = [each for each in leaves([args[position] for position, _ in op.inputs]) if each is not None]
        kinds = op.closure(args)[1]
        inputs = [self.graph.term(self.term(each), kind.dtype) for each, kind in zip(given, kinds, strict=True)]
        trees: list[Any] = []

        def trace() -> Callable[[], list[Term]]:
            twins = self._sizes.twins(leaves([args, [each.shape for each in inputs]]))

            def renamed(nested: Any) -> Any:
                return mapped(lambda n: dim.evaluate(n, twins) if isinstance(n, Dim) else n, nested)

            types = [kind._replace(shape=renamed(kind.shape)) for kind in kinds]
            edges, first = self._sizes.edges, len(self._sizes.edges)
            found = kernel.build(op.name, op.closure(renamed(args))[0], types)
            counts = [self._sizes.original(math.prod(each.shape)) for each in found.outputs]
            edges[first:] = [each for each in edges[first:] if self._matters(each, counts)]
            trees.append(found.tree)

            def add() -> list[Term]:
                twinned = [dataclasses.replace(t, shape=k.shape, narrow=None) for t, k in zip(inputs, types)]
                return list(map(self._in_originals, self.decomposed(found, twinned)))

            return add

        results = list(map(tensor, self._with_edges(trace, _MOST_NESTED_EDGES)))
        return results[0] if trees[0] is None else jax.tree.unflatten(trees[0], results)

    def _in_originals(self, term: Term) -> Term:
        sizes = (
            None if term.sizes is None else np.array(np.frompyfunc(self._sizes.original, 1, 1)(term.sizes), object)
        )
        return dataclasses.replace(
            term, shape=tuple(map(self._sizes.original, term.shape)), sizes=sizes, narrow=None
        )

    def decomposed(self, found: Kernel, inputs: Sequence[Value | Term]) -> list[Term]:
        self.losses += 1
        return decompose(self.graph, found.routine, list(map(self.term, inputs)))

    def _matters(self, edge: _Answer, counts: Sequence[dim.Size]) -> bool:
        """Where an empty input gives empty results, no way of computing them can be wrong."""
        if not (ways := edge.emptied()):
            return True
        with contextlib.suppress(ZeroDivisionError):
            if all(dim.same(dim.evaluate(count, way), 0) for way in ways for count in counts):
                return False
        return True

    def _with_edges(self, trace: Callable[[], Callable[[], list[Term]]], depth: int) -> Any:
        """Add an op with its special cases for sizes of 1 and 0. One that cannot be built fails the run."""
        g, edges, first = self.graph, self._sizes.edges, len(self._sizes.edges)
        usual = self._cases(trace, _MOST_NESTED_CASES)
        open_edges = list(
            {(id(each.condition.size), each.condition.relation): each for each in edges[first:]}.values()
        )
        del edges[first:]

        def special(edge: _Answer) -> Any:
            guessed = self._sizes.guessed[:]
            try:
                with self._sizes.assuming(edge.opposite()):
                    return self._with_edges(trace, depth - 1)
            finally:
                self._sizes.guessed[:] = guessed

        def chosen(remaining: list[_Answer]) -> Any:
            if not remaining:
                return usual()
            edge, *rest = remaining
            try:
                rules.need(depth)
                paths = (lambda: special(edge)), (lambda: chosen(rest))
                return control_flow.branch(g, self._test(edge.opposite()), *paths, keeps_empty=True)
            except Exception as error:
                if _is_refusal(error) and not _MISMATCH.search(str(error)):
                    return chosen(rest)  # eager mode refuses too, and the graph leaves out such checks
            control_flow.require(g, self._test(edge), **{GUARD: True})
            return chosen(rest)

        return chosen(open_edges)

    def _cases(self, trace: Callable[[], Callable[[], list[Term]]], depth: int) -> Callable[[], Any]:
        """What adds an op for all the answers to its comparisons of sizes."""
        guessed, first, failure = self._sizes.guessed, len(self._sizes.guessed), None
        try:
            add = trace()
        except Exception as error:
            failure = error
        guess = next(
            (
                each
                for each in guessed[first:]
                if each.condition.relation == ">="
                or id(each.condition.size) in self._sizes.remainders
                or (not failure and each.names_a_size())
            ),
            None,
        )
        if guess is None or not depth or (failure and not _is_refusal(failure)):
            if failure:
                raise failure
            return add
        del guessed[first:]
        paths = []
        for answer in (guess, guess.opposite()):
            with self._sizes.assuming(answer):
                try:
                    paths.append(self._cases(trace, depth - 1))
                except Exception as error:
                    failure = failure or error
                    guessed += [] if _is_refusal(error) else [answer.opposite()]
        if not paths:
            raise failure  # type: ignore[misc]
        return paths[0] if len(paths) == 1 else lambda: control_flow.branch(self.graph, self._test(guess), *paths)

    def _test(self, answer: _Answer) -> Term:
        (size, relation), holds = answer
        names = ("not_equal", "equal") if relation == "==" else ("less_than", "greater_equal")
        return self.graph.binary(names[holds], self.graph.size(size), 0)

    # Calls

    def call(
        self,
        function: Callable[..., Any],
        args: Any,
        kwargs: Any,
        written: Sequence[Tensor],
        depth: int = _MOST_NESTED_CASES,
    ) -> list[Any]:
        """The leaves of the result of an API function, which writes to `written`."""
        sizes, forced = self._sizes, list[_Answer]()
        wholes = [share(storage_of(each)) for each in written]
        before = list(map(value_of, wholes))

        def made(*answers: _Answer) -> list[Any]:
            for whole, value in zip(wholes, before):
                if value_of(whole) is not value:
                    mutation.assign(whole, wrap(value))
            sizes.guessed.clear()
            with sizes.assuming(*forced, *answers):
                return list(leaves(function(*args, **kwargs)))

        def is_refused(answer: _Answer) -> bool:
            try:
                with self.graph.nested():
                    made(answer)
            except Exception as error:
                return _is_refusal(error)
            return False

        def attempt(fixes: Sequence[_Answer]) -> list[Any]:
            nonlocal args, kwargs, forced
            (args, kwargs), forced = given, []
            for fix in fixes:
                if (aligned := self._aligned([args, kwargs], fix.condition, written)) is None:
                    forced.append(fix)
                else:
                    args, kwargs = aligned
            return made()

        given = args, kwargs
        results = self._first_that_fits(attempt)
        for answer in forced:
            control_flow.require(self.graph, self._test(answer), **{GUARD: True})
            self.losses += 1
            sizes.learn(answer)
        taken = {(id(each.condition.size), each.condition.relation): each for each in sizes.guessed}
        doubts = [each for each in taken.values() if each.needs_proof(not self.in_backward)]
        if not doubts:
            return results
        if any(storage_of(each) is not storage_of(whole) for each, whole in zip(written, wholes)):
            raise Unsupported("a change of shape in place that depends on a free size")
        doubt = next((each for each in doubts if not is_refused(each.opposite())), None)
        if doubt is None:
            return made()
        if not depth or self.keeps_views or state.grad_enabled:
            raise Unsupported(f"a choice by whether {doubt.condition}")

        def path(answer: _Answer) -> list[Any]:
            for whole, value in zip(wholes, before):
                mutation.assign(whole, wrap(value))
            with sizes.assuming(*forced, answer):
                try:
                    found = self.call(function, args, kwargs, written, depth - 1)
                except Exception as error:
                    if not _is_refusal(error):
                        raise
                    control_flow.require(self.graph, self.graph.term(False))
                    return [None for each in results + wholes if isinstance(each, Tensor)]
            if [isinstance(each, Tensor) for each in found] != [isinstance(each, Tensor) for each in results]:
                raise Unsupported(f"results that depend on whether {doubt.condition}")
            return [self.term(each) for each in found + wholes if isinstance(each, Tensor)]

        self.losses += 1
        paths = (lambda: path(doubt)), (lambda: path(doubt.opposite()))
        merged = map(tensor, control_flow.branch(self.graph, self._test(doubt), *paths))
        results = [next(merged) if isinstance(each, Tensor) else each for each in results]
        for whole, value, each in zip(wholes, before, merged):
            mutation.assign(whole, tensor(self.graph.typed(self.term(each), value.shape)))
        return results

    def _first_that_fits(self, attempt: Callable[[Sequence[_Answer]], list[Any]]) -> list[Any]:
        """The result of `attempt` with as few guesses reversed as it takes, which is the last one made."""
        fixes, suspects, seen, first = list[_Answer](), list[_Answer](), set[tuple[int, str]](), None
        for _ in range(_MOST_ATTEMPTS):
            try:
                results = attempt(fixes)
                break
            except Exception as error:
                first = first or error
                if not _is_refusal(first) or not self.may_assume:
                    raise
                guessed = {
                    (id(each.condition.size), each.condition.relation): each for each in self._sizes.guessed
                }
                if _is_refusal(error) and not guessed.keys() <= seen:  # it has come further
                    seen |= guessed.keys()
                    # Code compares with 0 and 1 on its way to the comparison that counts.
                    suspects = sorted(guessed.values(), key=lambda each: not _is_trivial(each.condition))
                elif fixes:
                    fixes.pop()
                if not suspects:
                    raise first from None
                fixes.append(suspects.pop().opposite())
        else:
            raise first  # type: ignore[misc]
        for fix in fixes[-2::-1]:  # one that was not needed would refuse good inputs
            with contextlib.suppress(Exception):
                attempt(fewer := [each for each in fixes if each is not fix])
                fixes, results = fewer, []
        return results if len(fixes) < 2 and results else attempt(fixes)

    def _aligned(self, arguments: Any, condition: Condition, written: Sequence[Tensor]) -> Any:
        """The arguments, broadcast so that two sizes are equal. That fails in a run where they cannot be."""
        tensors = [each for each in leaves(arguments) if isinstance(each, Tensor)]
        free = [size for each in tensors for size in value_of(each).shape if isinstance(size, Dim)]
        others = ((size, size + sign * condition.size) for size in free for sign in (1, -1))
        pair = next(
            ((a, b) for a, b in others if (type(b) is int and b > 0) or any(b is each for each in free)), None
        )
        if (
            pair is None
            or condition.relation != "=="
            or (state.grad_enabled and not all(map(is_stopped, tensors)))
        ):
            return None
        g, kept = self.graph, [n for each in written for n in value_of(each).shape if any(n is m for m in pair)]
        common = pair[1] if type(pair[1]) is int else kept[0] if kept else g.larger(*pair)
        shapes = {id(t): [common if any(n is m for m in pair) else n for n in value_of(t).shape] for t in tensors}
        changed = {id(t) for t in tensors if any(n is not m for n, m in zip(shapes[id(t)], value_of(t).shape))}
        if any(id(each) in changed for each in written):
            return None
        return mapped(
            lambda each: tensor(self.term(each).expand(shapes[id(each)])) if id(each) in changed else each,
            arguments,
        )


def _is_trivial(condition: Condition) -> bool:
    zeros = dict.fromkeys(condition.size.symbols(), 0)
    with contextlib.suppress(ZeroDivisionError):
        return dim.at_least(condition.size, -1) and dim.evaluate(condition.size, zeros) in (0, -1)
    return False
