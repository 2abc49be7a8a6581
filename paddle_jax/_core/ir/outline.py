"""What graphs share that differ only in their sizes, and one trace with symbols that stands for them all."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from ..base.interrupts import HeldSignals, tolerating
from . import dim
from .blank import Numbers
from .dim import Dim, Size
from .kernel import Kernel, Pullback
from .plan import Graph, Plan, make_plan
from .value import ArrayType

# Sizes 0 and 1 change what broadcasts, so they belong to the outline.
_SMALLEST_SYMBOL = 2
# How far from a wished size one is looked for that meets a trace's assumptions.
_SEARCHED = 64


class _Padding(dim.Assuming):
    pass


def is_padded(*sizes: Size) -> bool:
    """Whether any is a symbol of a trace that XLA will run, on arrays longer than the true ones."""
    return any(type(size) is Dim and type(size.scope) is _Padding for size in sizes)


def _attributes(kernel: Kernel) -> Numbers:
    while isinstance(kernel, Pullback):
        kernel = kernel.primal
    return kernel.recipe.numbers if kernel.recipe else ()


def signature(kernel: Kernel) -> Hashable:
    """What stays of a kernel when its sizes change."""
    if kernel.signature is None:
        if isinstance(kernel, Pullback):
            kernel.signature = (signature(kernel.primal), *kernel.key[1:])
        elif kernel.recipe is None:
            return kernel
        else:
            numbers = itertools.chain(kernel.recipe.numbers, *(each.shape for each in kernel.inputs))
            kernel.signature = (kernel.recipe.family, *(min(each, _SMALLEST_SYMBOL) for each in numbers))
    return kernel.signature


def _leaf_types(graph: Graph) -> dict[int, ArrayType]:
    return {slot: kind for node in graph.nodes for slot, kind in zip(node[1:], node[0].inputs) if slot < 0}


def outline(graph: Graph) -> Hashable:
    return tuple([(signature(node[0]), *node[1:]) for node in graph.nodes]), graph.outputs, graph.scalars


def numbers_of(graph: Graph) -> Numbers:
    """What the outline leaves out: the sizes of the leaves, then the ints among each op's attributes."""
    shapes = [kind.shape for kind in _leaf_types(graph).values()]
    return tuple(itertools.chain(*shapes, *[_attributes(node[0]) for node in graph.nodes]))


def retraced(graph: Graph, sizes: Iterable[Size]) -> Graph:
    """`graph` with `sizes` in the place of its numbers."""
    supply = iter(sizes)
    shapes = {slot: tuple(itertools.islice(supply, len(kind.shape))) for slot, kind in _leaf_types(graph).items()}
    made: dict[Hashable, Kernel] = {}

    def general(kernel: Kernel, given: Sequence[Any], attributes: tuple[Size, ...]) -> Kernel:
        if isinstance(kernel, Pullback):
            primal = general(kernel.primal, given[: len(kernel.primal.inputs)], attributes)
            return kernel if primal is kernel.primal else primal.pullback(*kernel.key[1:])
        if kernel.recipe is None or Dim not in map(type, itertools.chain(attributes, *given)):
            return kernel
        if (key := (kernel, *given, attributes)) not in made:
            types = [kind._replace(shape=shape) for kind, shape in zip(kernel.inputs, given)]
            made[key] = kernel.recipe.retraced(types, iter(attributes))
        return made[key]

    nodes = []
    for (kernel, *slots), outputs in graph.numbered():
        given = [shapes[slot] for slot in slots]
        found = general(kernel, given, tuple(itertools.islice(supply, len(_attributes(kernel)))))
        # To compare two sizes is to assume them equal from here on.
        fits = given == [kind.shape for kind in found.inputs]
        if not fits or [kind.dtype for kind in found.outputs] != [kind.dtype for kind in kernel.outputs]:
            raise dim.Undecided(f"`{kernel.name}` gives other types for sizes that are not known.")
        shapes.update(zip(outputs, (kind.shape for kind in found.outputs)))
        nodes.append((found, *slots))
    return graph._replace(nodes=tuple(nodes))


def _root(size: Size, symbol: Dim) -> Size | None:
    """What `symbol` must be for `size` to be zero, if it is linear in that and the answer is always whole."""
    try:
        first, second = (dim.evaluate(size, {symbol: value}) for value in (1, 2))
        root = 1 + first // (first - second)
        return root if dim.same(size, (second - first) * (symbol - root)) else None
    except ZeroDivisionError:
        return None


class General:
    """The graphs of one outline whose numbers move together as those of some samples did.

    Numbers that changed by the same amounts are one symbol plus a constant each. `values` are the symbols'.
    """

    plan: Plan
    outputs: Sequence[ArrayType]

    def __init__(self, numbers: Numbers, samples: Iterable[Numbers], pinned: Collection[int]) -> None:
        self.scope = _Padding()
        together: dict[Numbers, list[int]] = {}
        for position, (number, *others) in enumerate(zip(numbers, *samples)):
            if position not in pinned and any(changes := tuple(other - number for other in others)):
                together.setdefault(changes, []).append(position)
        self._sources = [min(group, key=numbers.__getitem__) for group in together.values()]
        self.sizes: list[Size] = list(numbers)
        self.positions: dict[Dim, int] = {}
        # Each number is an offset from one of the values, or from a zero that follows them.
        self._bases, self._offsets = np.full(len(numbers), -1), np.array(numbers, object)
        for index, (source, group) in enumerate(zip(self._sources, together.values())):
            symbol = self.scope.symbol(least=_SMALLEST_SYMBOL, hint=numbers[source])
            self.positions[symbol], self._bases[group] = index, index
            self._offsets[group] -= numbers[source]
            for position in group:
                self.sizes[position] = symbol + (numbers[position] - numbers[source])

    def trace(self, graph: Graph, examine: Callable[[Plan], Collection[Dim]]) -> set[int] | None:
        """If it fails, returns the positions of the numbers that it most likely needed.

        `examine` gives the lengths of all axes, or raises `Undecided` for one that must be known.
        """
        needed: Dim | None = None
        with HeldSignals(), self.scope.releasing_frames(), tolerating(Exception):
            try:
                general = retraced(graph, self.sizes)
                self.plan = make_plan(general)
            except Exception:
                needed = self.scope.last_converted
                raise
            if (needed := self.scope.looked_up) is None:
                try:
                    lengths = examine(self.plan)
                except dim.Undecided as error:
                    needed = error.size
                    raise
                kinds = [kind for node in general.nodes for kind in node[0].outputs]
                self.outputs = [kinds[slot] for slot in general.outputs]
                self._prepare(lengths)
                return None
        indices = self.positions.values() if needed is None else map(self.positions.__getitem__, needed.symbols())
        return set(np.flatnonzero(np.isin(self._bases, list(indices))).tolist())

    def _prepare(self, lengths: Collection[Dim]) -> None:
        formula = functools.partial(dim.formula, positions=self.positions)
        self._checks = [(formula(each.size), each.is_met_by, answer) for each, answer in self.scope.assumed]
        edges = [size for kind in (*self.plan.types, *self.outputs) for size in kind.shape if type(size) is Dim]
        self._lengths = [formula(each) for each in set[Size](lengths).union(edges)]
        solved = self._solved()
        self._completions = [formula(solved.get(symbol, symbol)) for symbol in self.positions]
        edges = [dim.evaluate(each, solved) for each in set(edges)]
        # For each symbol that no other decides: by how much the longest input or output that follows it is longer.
        self.reaches = {
            index: max([0, *(gap for each in edges if type(gap := each - symbol) is int)])
            for symbol, index in self.positions.items()
            if symbol not in solved
        }

    def _solved(self) -> dict[Dim, Size]:
        """The symbols that the trace has found to follow from others, as a product of sizes does."""
        solved: dict[Dim, Size] = {}
        for condition, answer in self.scope.assumed:
            zero = dim.evaluate(condition.size, solved) if answer and condition.relation == "==" else 0
            symbols = sorted(dim.symbols(zero), key=self.positions.__getitem__, reverse=True)
            for symbol in symbols:
                if (root := _root(zero, symbol)) is not None:
                    solved = {key: dim.evaluate(each, {symbol: root}) for key, each in solved.items()}
                    solved[symbol] = root
                    break
        return solved

    def _holds(self, values: Numbers) -> bool:
        try:
            return (
                min(values, default=_SMALLEST_SYMBOL) >= _SMALLEST_SYMBOL
                and all(is_met_by(size(values)) == answer for size, is_met_by, answer in self._checks)
                and min(self.lengths(values), default=1) > 0
            )
        except ZeroDivisionError:
            return False

    def values(self, numbers: Numbers) -> Numbers | None:
        """None unless the trace holds for a graph with these numbers."""
        values = tuple([numbers[source] for source in self._sources])
        expected: Any = np.array([*values, 0], object)[self._bases] + self._offsets
        return values if tuple(expected) == numbers and self._holds(values) else None

    def lengths(self, values: Numbers) -> list[int]:
        """Those of all the axes that vary."""
        return [each(values) for each in self._lengths]

    def completed(self, values: Numbers, changes: dict[int, int]) -> Numbers:
        changed = [changes.get(index, value) for index, value in enumerate(values)]
        return tuple([each(changed) for each in self._completions])

    def grown(self, values: Numbers, wishes: dict[int, int]) -> Numbers:
        """Values as near to `wishes` as can be found, for which the trace holds and no axis is shorter."""
        least = self.lengths(values)
        for index, wish in [*wishes.items()] * 2:  # one may bound another
            nearby = [*range(wish, wish + _SEARCHED), *range(wish - 1, values[index], -1)[: _SEARCHED**2]]
            for value in nearby if values[index] < wish else ():
                trial = self.completed(values, {index: value})
                if self._holds(trial) and all(map(operator.le, least, self.lengths(trial))):
                    values = trial
                    break
        return values
