"""Elementwise steps and sums as one loop, which reads each operand once and keeps the rest in registers."""

from __future__ import annotations

import enum
import functools
import math
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ....base.cache import Cache
from .. import threads
from ..sums import inverse
from . import jit
from .code import Code, Term
from .formulas import ELEMENTS, Formula

# How many loops are nested, once axes that run on in every operand are joined.
_DEPTH = 4
_LANES = (8, 4, 1)
# Elements between the sums of two pieces, so that they share no line of the cache.
_APART = 16
# In elements times steps, counting each array as two.
_WORTH_A_THREAD, _PIECES_FOR_A_THREAD = 1 << 17, 3
# What a compile takes, and what it saves: in all and for each step; for each call, and each step of each element.
_PRICE, _PRICE_OF_A_STEP = 5e-3, 4e-4
_SAVED_ON_A_CALL, _SAVED_ON_AN_ELEMENT = 2e-5, 3e-10


class _Access(enum.IntEnum):
    """How an array is met along the innermost loop."""

    NUMBER, SAME, DENSE, STRIDED = range(4)


class Result(NamedTuple):
    variable: int
    dtype: np.dtype
    # None for one that is not a sum.
    summed: tuple[int, ...] | None = None


class Program(NamedTuple):
    """The variables are numbered: first the operands, then one for each step."""

    operands: tuple[np.dtype, ...]
    steps: tuple[tuple[Formula, tuple[int, ...]], ...]
    results: tuple[Result, ...]


def _itemsizes(program: Program) -> list[int]:
    results = [each.dtype.itemsize if each.summed is None else 8 for each in program.results]
    return [each.itemsize for each in program.operands] + results


def _access(strides: Sequence[int], itemsize: int) -> _Access:
    if strides[-1]:
        return _Access.DENSE if strides[-1] == itemsize else _Access.STRIDED
    return _Access.SAME if any(strides) else _Access.NUMBER


def _read(address: Term, dtype: np.dtype, access: _Access, lanes: int, stride: Term) -> Term:
    element = "i8" if dtype.kind == "b" else ELEMENTS[dtype]
    if access is _Access.STRIDED:
        found = address.gather(element, lanes, stride)
    else:
        found = address.load(element, lanes) if access is _Access.DENSE else address.load(element).spread(lanes)
    return found.compare("ne", 0) if dtype.kind == "b" else found


def _written(program: Program, accesses: Sequence[_Access], lanes: int) -> Code:
    """A piece is the loops' lengths, and then for each array its first byte and its strides.

    The last vector of a row steps back to end with it. Sums are taken in float64.
    """
    code, count = Code(), len(program.operands)
    lengths = [code.number(axis) for axis in range(_DEPTH)]
    firsts = range(_DEPTH, _DEPTH + len(accesses) * (_DEPTH + 1), _DEPTH + 1)
    starts = [code.address(i) + code.number(first) for i, first in enumerate(firsts)]
    strides = [[code.number(first + 1 + axis) for axis in range(_DEPTH)] for first in firsts]
    sizes = _itemsizes(program)
    row_sums = [i for i in range(count, len(accesses)) if accesses[i] in (_Access.NUMBER, _Access.SAME)]
    variables: dict[int, Term] = {}

    def read(addresses: Sequence[Term], *wanted: _Access) -> None:
        for i, dtype in enumerate(program.operands):
            if accesses[i] in wanted:
                variables[i] = _read(addresses[i], dtype, accesses[i], lanes, strides[i][-1])

    def row(addresses: Sequence[Term]) -> None:
        read(addresses, _Access.SAME)
        zero, last = code.constant(0, "double", lanes), lengths[-1] - lanes
        with code.loop(0, lengths[-1], lanes, [zero] * len(row_sums)) as loop:
            at = loop.index.at_most(last)
            is_fresh = code.lane_numbers(lanes).compare("ge", (loop.index - at).cast("trunc", "i32").spread(lanes))
            here = [
                address + at * (strides[i][-1] if accesses[i] is _Access.STRIDED else sizes[i])
                for i, address in enumerate(addresses)
            ]
            read(here, _Access.DENSE, _Access.STRIDED)
            for i, (formula, inputs) in enumerate(program.steps, count):
                variables[i] = formula(*map(variables.__getitem__, inputs))
            for i, result in enumerate(program.results, count):
                value = variables[result.variable]
                if result.summed is None:
                    here[i].store(value.cast("zext", "i8") if value.element == "i1" else value)
                    continue
                value = is_fresh.choose(value, 0)
                value = value if value.element == "double" else value.cast("fpext", "double")
                if i in row_sums:
                    loop.carried[row_sums.index(i)] += value
                else:
                    here[i].store(here[i].load("double", lanes) + value)
        for i, partial in zip(row_sums, loop.carried):
            add = f"llvm.vector.reduce.fadd.v{lanes}f64"
            addresses[i].store(code.call(add, "double", 0, addresses[i].load("double"), partial, flags="reassoc"))

    def nest(axis: int, addresses: Sequence[Term]) -> None:
        if axis == _DEPTH - 1:
            return row(addresses)
        moving = [i for i, access in enumerate(accesses) if access is not _Access.NUMBER]
        with code.loop(0, lengths[axis], 1, [addresses[i] for i in moving]) as loop:
            moved = dict(zip(moving, loop.carried))
            nest(axis + 1, [moved.get(i, address) for i, address in enumerate(addresses)])
            loop.carried = [address + strides[i][axis] for i, address in moved.items()]
        return None

    read(starts, _Access.NUMBER)
    nest(0, starts)
    return code


def _dense_strides(shape: Sequence[int], itemsize: int) -> list[int]:
    return [itemsize * math.prod(shape[axis + 1 :]) if size > 1 else 0 for axis, size in enumerate(shape)]


def _joined(shape: Sequence[int], strides: Sequence[Sequence[int]]) -> tuple[list[int], list[tuple[int, ...]]]:
    """The lengths of the fewest loops, and for each of them the strides of all arrays."""
    lengths: list[int] = []
    steps: list[tuple[int, ...]] = []
    for size, step in zip(shape, zip(*strides)):
        if size == 1:
            continue
        if steps and steps[-1] == tuple([size * each for each in step]):
            lengths[-1], steps[-1] = lengths[-1] * size, step
        else:
            lengths.append(size)
            steps.append(step)
    spare = _DEPTH - len(lengths)
    return [1] * spare + lengths, [(0,) * len(strides)] * spare + steps


class _Output(NamedTuple):
    """A result as it is stored. Where the pieces would add to the same sums, each has a copy of its own."""

    result: Result
    shape: list[int]
    back: list[int]
    copies: int = 1

    def allocator(self) -> Callable[[], np.ndarray]:
        if self.result.summed is None:
            return functools.partial(np.empty, tuple(self.shape), self.result.dtype)
        return functools.partial(np.zeros, (self.copies, math.prod(self.shape) + _APART))

    def finisher(self) -> Callable[[np.ndarray], np.ndarray]:
        """From the array as it is stored to the result."""
        if self.result.summed is not None:
            return self._sums
        return np.asarray if self.back == sorted(self.back) else operator.methodcaller("transpose", self.back)

    def _sums(self, stored: np.ndarray) -> np.ndarray:
        sums = (np.add.reduce(stored) if self.copies > 1 else stored[0])[:-_APART].astype(self.result.dtype)
        return sums.reshape(self.shape).transpose(self.back).squeeze(self.result.summed)


def _cut(rooms: Sequence[int], wanted: int) -> int:
    """The outermost loop that can be shared out evenly, or else the longest."""
    even = (axis for axis, room in enumerate(rooms) if room >= 4 * wanted or room % wanted == 0)
    return next(even, rooms.index(max(rooms)))


class _Plan:
    """How a program runs on arrays that are laid out in one way. Without a `variant`, it cannot."""

    variant: tuple[tuple[_Access, ...], int] | None = None
    function = 0

    def __init__(
        self, program: Program, arrays: Sequence[np.ndarray], whole: tuple[int, ...], order: Sequence[int]
    ) -> None:
        # Machine code checks nothing, so a rule that gave a wrong type must not get there.
        if any(x.dtype != dtype for x, dtype in zip(arrays, program.operands)) or 0 in whole:
            return
        if any(size not in (1, full) for x in arrays for size, full in zip(x.shape, whole)):
            return
        outputs = [
            _Output(each, [1 if axis in (each.summed or ()) else whole[axis] for axis in order], inverse(order))
            for each in program.results[len(arrays) - len(program.operands) :]
        ]
        sizes = _itemsizes(program)
        strides = [[x.strides[a] if x.size > 1 and x.shape[a] > 1 else 0 for a in order] for x in arrays]
        strides += [_dense_strides(each.shape, size) for each, size in zip(outputs, sizes[len(arrays) :])]
        lengths, steps = _joined([whole[axis] for axis in order], strides)
        if len(lengths) > _DEPTH:
            return
        by_array, lanes = list(zip(*steps)), next(each for each in _LANES if each <= lengths[-1])
        worth = max(1, math.prod(whole) * (len(program.steps) + 2 * len(sizes)) // _WORTH_A_THREAD)
        helpers = min(threads.most(), worth)
        wanted = 1 if helpers == 1 else min(helpers * _PIECES_FOR_A_THREAD, worth)
        rooms = [*lengths[:-1], lengths[-1] // lanes]
        cut = _cut(rooms, wanted)
        count, hops, rows = min(wanted, rooms[cut]), [0] * len(sizes), []
        for i, each in enumerate(outputs):
            if each.result.summed is not None and not steps[cut][len(arrays) + i]:
                outputs[i] = each._replace(copies=count)
                hops[len(arrays) + i] = 8 * (math.prod(each.shape) + _APART)
        for piece in range(count):
            start, stop = (lengths[cut] * each // count for each in (piece, piece + 1))
            row = [*lengths[:cut], stop - start, *lengths[cut + 1 :]]
            for own, hop in zip(by_array, hops):
                row += (start * own[cut] + piece * hop, *own)
            rows.append(row)
        self.allocators, self.finishers = (
            list(map(_Output.allocator, outputs)),
            list(map(_Output.finisher, outputs)),
        )
        self.pieces, self.variant = jit.Pieces(rows, helpers), (tuple(map(_access, by_array, sizes)), lanes)


_plans: Cache[Hashable, _Plan] = Cache(2048)
_layout = operator.attrgetter("shape", "strides", "dtype")


class Loop:
    """A program, with machine code for each way of laying out its arrays that has earned some."""

    def __init__(self, program: Program) -> None:
        self._program, self._weight = program, len(program.steps) + len(program.results)
        self._account = jit.Account(_PRICE + _PRICE_OF_A_STEP * self._weight)
        self._functions: dict[Hashable, int] = {}

    def __call__(
        self, arrays: Sequence[np.ndarray], whole: tuple[int, ...], order: Callable[[], Sequence[int]]
    ) -> list[np.ndarray] | None:
        """The results over the shape `whole`, stored in `order()`; None if NumPy should compute them.

        `arrays` are the operands, and then, if they are to be written to, dense rows of the first results.
        """
        key = (self, whole, *map(_layout, arrays))
        plan = _plans.recent(key)
        if plan is None or not plan.function:
            saved = _SAVED_ON_A_CALL + _SAVED_ON_AN_ELEMENT * self._weight * math.prod(whole)
            has_earned = self._account.has_earned(saved)
            if not (has_earned or self._functions):
                return None
            plan = _plans.add(key, lambda: _Plan(self._program, arrays, whole, order()))
            if has_earned and plan.variant and plan.variant not in self._functions:
                write = functools.partial(_written, self._program, *plan.variant)
                if function := self._account.function((self._program, plan.variant), write):
                    self._functions[plan.variant] = function
            plan.function = self._functions.get(plan.variant, 0)
            if not plan.function:
                return None
        stored = list(map(operator.call, plan.allocators))
        jit.launch(plan.function, plan.pieces, (*arrays, *stored))
        return list(map(operator.call, plan.finishers, stored))


loop_of = functools.lru_cache(maxsize=1024)(Loop)


@functools.cache
def _copier(dtype: np.dtype) -> Loop:
    return Loop(Program((dtype,), (), (Result(0, dtype),)))


def copy(source: np.ndarray, target: np.ndarray) -> bool:
    """Fill `target`, whose last axis is dense and longer than 1; False if NumPy should."""
    if not jit.is_allowed() or source.dtype not in ELEMENTS or target.shape[-1] < 2:
        return False
    return _copier(source.dtype)((source, target), source.shape, lambda: range(source.ndim)) is not None
