"""Proof by cases: runs a function of free sizes once for each way to answer what it asks about them.

A case that raises has sizes that the function refuses. What all the others give holds whenever it gives anything.
Two kinds of question are not taken both ways, since they only choose a shortcut to the same result: whether a size
is 0, and JAX's own tests for equality, unless the run then fails.
"""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._core.base.callers import JAX_FOLDER
from .._core.base.interrupts import is_intrusion
from .._core.ir import dim
from .._core.ir.dim import Condition, Dim, Scope, Size, Undecided, at_least, evaluate, same

Facts: TypeAlias = tuple[tuple[Condition, bool], ...]
Values: TypeAlias = dict[Dim, Size]

_MOST_CASES = 150
# A failure is put down to this many of the latest questions. Broadcasting asks three of an axis.
_SUSPECTS = 3
# How JAX and NumPy say that they needed a number.
_WANTS_NUMBER = re.compile(r"concrete|[Tt]racer|\bDim\b|symbolic|polymorph|not known|must be .*\bint")


def _solution(size: Dim) -> Values | None:
    """What `size == 0` says that one of its symbols is."""
    for symbol in sorted(size.symbols(), key=str, reverse=True):
        try:
            rest = evaluate(size, {symbol: 0})
            slope = evaluate(size, {symbol: 1}) - rest
        except ZeroDivisionError:
            continue
        if type(slope) is int and slope and same(size, rest + slope * symbol):
            value = -rest // slope
            if type(value) is int or (same(value * slope, -rest) and at_least(value, 0)):
                return {symbol: value}
    return None


class Case(Scope):
    """The sizes that meet some facts. It has symbols of its own, so JAX's caches hold no other case's answers."""

    def __init__(self, symbols: dict[Dim, bool], facts: Facts) -> None:
        """`symbols` tells for each whether it is the size of something, which is taken not to be empty."""
        super().__init__()
        self.facts, self.values = facts, Values()
        for (size, relation), holds in facts * 2:  # later facts may leave one unknown in a product
            zero = evaluate(size, self.values) if holds and relation == "==" else 0
            if isinstance(zero, Dim) and (solved := _solution(zero)):
                self.values = {symbol: evaluate(each, solved) for symbol, each in self.values.items()} | solved
        own = {each: self.symbol(str(each), int(each.bounds()[0])) for each in symbols if each not in self.values}
        self.inward = own | {symbol: evaluate(each, own) for symbol, each in self.values.items()}
        self.outward = {each: symbol for symbol, each in own.items()}
        self._filled = {each: each + 1 for symbol, each in own.items() if symbols[symbol] and not each.bounds()[0]}
        self._floors, self._nonzero = list[Size]([0]), list[Size]()
        self._answers: dict[Condition, bool] = {}
        # Each question, with its answer if the other one makes a case, and whether that case is always taken.
        self._asked: list[tuple[Condition, bool | None, bool]] = []
        self.is_possible = all(
            self._assume(Condition(evaluate(s, self.inward), r), holds) for (s, r), holds in facts
        )
        self.is_possible &= not any(type(n) is int and n < s.bounds()[0] for s, n in self.values.items())

    def _implied(self, size: Size, relation: str) -> bool | None:
        def is_natural(size: Size) -> bool:
            return any(at_least(size, each) for each in self._floors)

        if is_natural(-size - 1):
            return False
        if is_natural(size) and (relation == ">=" or is_natural(-size)):
            return True
        is_nonzero = is_natural(size - 1) or any(same(size, n) or same(-size, n) for n in self._nonzero)
        return False if relation == "==" and is_nonzero else None

    def _assume(self, condition: Condition, holds: bool) -> bool:
        size = evaluate(condition.size, self._filled)
        if (implied := self._implied(size, condition.relation)) is not None:
            return implied == holds
        if condition.relation == ">=":
            self._floors.append(size if holds else -size - 1)
        else:
            (self._floors if holds else self._nonzero).extend([size, -size])
        return True

    def decide(self, condition: Condition) -> bool:
        is_order, frame = condition.relation == ">=", sys._getframe(1)
        if condition not in self._answers:
            if (implied := self._implied(evaluate(condition.size, self._filled), condition.relation)) is None:
                if len(self._floors) + len(self._nonzero) > _MOST_CASES:  # a loop that only a number would end
                    return super().decide(condition)
                while frame.f_code.co_filename == dim.__file__:
                    frame = frame.f_back  # type: ignore[assignment]
                matters = is_order or not frame.f_code.co_filename.startswith(JAX_FOLDER)
                self._asked.append((condition, is_order, matters))
                if matters:
                    self._assume(condition, is_order)
                return is_order
            self._answers[condition] = implied
        self._asked.append((condition, None, False))
        return self._answers[condition]

    def others(self, has_failed: bool) -> Iterator[Facts]:
        """The facts of the cases that part from this one."""
        facts, asked = self.facts, list({each[0]: each for each in self._asked if each[2]}.values())
        for (size, relation), answer, _ in asked + [
            n for n in self._asked[-_SUSPECTS:] if has_failed and not n[2]
        ]:
            if answer is not None:
                condition = Condition(evaluate(size, self.outward), relation)
                yield (*facts, (condition, not answer))
                facts = (*facts, (condition, answer))


class Failure(NamedTuple):
    error: Exception
    # Whether it only shows that the function needs to know the sizes, and not that it refuses them.
    is_opaque: bool


def _failure(error: Exception) -> Failure:
    refuses = isinstance(error, ValueError | IndexError | AssertionError | RuntimeError)
    is_opaque = isinstance(error.__context__, Undecided) or bool(_WANTS_NUMBER.search(str(error)))
    return Failure(error, is_opaque or not refuses or isinstance(error, NotImplementedError))


def pinned(symbols: Iterable[Dim], number: int) -> Facts:
    return tuple((Condition(each - number, "=="), True) for each in symbols)


def explore(
    run: Callable[[Values], Any], symbols: dict[Dim, bool], facts: Facts, number: int | None = None
) -> Iterator[tuple[Case, Any]]:
    """Each case, with what `run` gives for its sizes or a Failure. A size that it needs is `number`, if given."""
    waiting, seen = [facts], set[Any]()
    case: Any
    for _ in range(_MOST_CASES):
        case = None
        while case is None or not case.is_possible:
            if not waiting:
                return
            with contextlib.suppress(ZeroDivisionError):
                case = Case(symbols, waiting.pop())
        try:
            result = run(case.inward)
        except Exception as error:
            if is_intrusion(error):
                raise
            result = _failure(error)
        yield case, result
        has_failed = isinstance(result, Failure)
        found = list(case.others(has_failed and not result.is_opaque))
        if has_failed and result.is_opaque and number is not None:
            needed = dim.symbols(size) if isinstance(size := getattr(result.error, "size", None), Dim) else ()
            found.append(
                case.facts + pinned([s for n, s in case.outward.items() if n in needed or not needed], number)
            )
        waiting += [each for each in found if len(each) > len(case.facts) and frozenset(each) not in seen]
        seen.update(map(frozenset, found))
    yield case, Failure(NotImplementedError("Too much depends on unknown sizes here; give some of them."), True)


def shared(cases: Sequence[Case], sizes: Sequence[Size]) -> Size | None:
    """A formula that gives each case its size, if one of them does."""
    found = [evaluate(size, case.outward) for case, size in zip(cases, sizes)]
    for size in sorted(dict.fromkeys(found), key=lambda each: type(each) is not int):
        with contextlib.suppress(ZeroDivisionError):
            if all(same(evaluate(size, case.values), each) for case, each in zip(cases, found)):
                return size  # type: ignore[no-any-return]
    return None
