"""Kernels for new sizes, without a trace for each.

When an op meets a second shape, it is traced with symbols for its sizes. That template serves all sizes that
would have given the trace the same answers, so a kernel for them is the template with its numbers beside it.
NumPy runs it so. XLA, whose best forms depend on the sizes, gets a trace of its own when it comes to compile.
"""

from __future__ import annotations

import collections
import contextlib
import functools
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

import jax
import numpy as np

from ..base import settings
from ..base.cache import Cache
from ..base.interrupts import HeldSignals, tolerating
from . import dim
from . import kernel as kernels
from .blank import Blank, BlankHalves, Filler, Numbers, filler, holds_a_program
from .kernel import Kernel, Pullback, Recipe
from .value import ArrayType

Result = TypeVar("Result")
# From attributes, then arrays, to any nesting of arrays.
Function = Callable[..., Any]

# Sizes 0 and 1 change what broadcasts, so they keep templates of their own.
_SMALLEST_SYMBOL = 2
# A changing attribute from this size on is taken for a size. A smaller one may be an axis.
_BEYOND_AXES = 8
_MOST_FAMILIES, _MOST_TEMPLATES, _REMEMBERED = 2048, 48, 24


def _blanked(thing: Any, numbers: list[Any]) -> Hashable:
    """`thing` with its ints moved to `numbers`."""
    if type(thing) is tuple:
        return tuple([_blanked(each, numbers) for each in thing])
    if type(thing) is int or hasattr(thing, "dimension_as_value"):
        numbers.append(thing)
        return int
    return frozenset([(thing, type(thing))])  # 1.0 and True are equal, but may trace differently


def _refilled(thing: Any, sizes: Iterator[dim.Size]) -> Any:
    if type(thing) is tuple:
        return tuple([_refilled(each, sizes) for each in thing])
    return next(sizes) if type(thing) is int else thing


class _Template:
    """One trace with symbols. Equal numbers share a symbol, and those at `fixed` positions have none."""

    general: Kernel
    routine: Blank
    _needed: dim.Dim | None = None
    # Whether the op itself turned its arguments down, as where it wants an attribute to be an int.
    _was_refused = False

    def __init__(self, numbers: Numbers, fixed: set[int]) -> None:
        self.scope = dim.Assuming()
        self.positions: dict[dim.Dim, int] = {}
        first: dict[int, int] = {}
        self.sizes: list[dim.Size] = list(numbers)
        for position, number in enumerate(numbers):
            if position in fixed:
                continue
            if first.setdefault(number, position) == position:
                self.positions[symbol := self.scope.symbol(least=_SMALLEST_SYMBOL, hint=number)] = position
                self.sizes[position] = symbol
            self.sizes[position] = self.sizes[first[number]]
        # Picks, from a request's numbers and then the example's, what the request's must be.
        sources = [len(numbers) + i if i in fixed else first[each] for i, each in enumerate(numbers)]
        self._example, self._expected = (*numbers, 0), operator.itemgetter(*sources, -1)
        self._free = operator.itemgetter(*first.values(), *first.values())
        self._checks: list[tuple[Filler, Callable[[int], bool], bool]] = []
        self._halves: dict[Pullback, BlankHalves | None] = {}

    def attempt(self, trace: Callable[[], Result]) -> Result | None:
        """None if `trace` cannot do without a number. A real error is raised by the trace with numbers."""
        # Signals wait, for JAX tells a symbolic size under a bare `except`, which would swallow a Ctrl-C.
        with HeldSignals(), self.scope.releasing_frames(), tolerating(Exception):
            result = trace()
            return result if self.scope.looked_up is None else None
        return None

    def trace(self, name: str, function: Function, types: Sequence[ArrayType], attributes: Any) -> _Template:
        sizes = iter(self.sizes)
        symbolic = [each._replace(shape=_refilled(each.shape, sizes)) for each in types]
        attributes = _refilled(attributes, sizes)

        def watched(*arrays: Any) -> Any:
            try:
                return function(attributes, *arrays)
            except Exception as error:
                self._needed = self.scope.last_converted  # JAX converts others as it clears up
                self._was_refused = not (isinstance(error, dim.Undecided) or kernels.is_from_jax(error))
                raise

        self.general = kernels.build(name, watched, symbolic)
        self.routine = Blank(self.general.routine, self.positions)
        outputs = list(self.general.outputs)
        self.outputs: Filler = filler(outputs, self.positions) or (lambda _: outputs)
        return self

    def culprits(self, first_attribute: int) -> set[int]:
        """The positions whose numbers a failed trace most likely needed."""
        attributes = {i for i, each in enumerate(self.sizes) if i >= first_attribute and type(each) is not int}
        if attributes and self._was_refused:
            return attributes
        size = self._needed if self.scope.looked_up is None else self.scope.looked_up
        needed = set(map(id, self.positions if size is None else size.symbols()))
        return {position for position, each in enumerate(self.sizes) if id(each) in needed}

    def serves(self, numbers: Numbers) -> bool:
        if self._expected(numbers + self._example)[:-1] != numbers or min(self._free(numbers)) < _SMALLEST_SYMBOL:
            return False
        if len(self._checks) != len(self.scope.assumed):  # each pullback's trace adds to them
            self._checks = [
                (dim.formula(condition.size, self.positions), condition.is_met_by, answer)
                for condition, answer in self.scope.assumed.copy()
            ]
        try:
            return all(is_met_by(size(numbers)) == answer for size, is_met_by, answer in self._checks)
        except ZeroDivisionError:
            return False

    def halves(self, general: Pullback) -> BlankHalves | None:
        if general not in self._halves:
            count = len(general.primal.outputs)
            self._halves[general] = self.attempt(lambda: BlankHalves(general.halves, count, self.positions))
        return self._halves[general]


class _FoundKernel(Kernel):
    """A kernel that was looked up. It is traced only if its `routine` is asked for."""

    template: _Template
    general: Kernel

    def pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        """Kept in the cache, not here: a cycle with its primal would hold both until a full collection."""
        key = (self, wanted, given)
        found = kernels.cache.recent(key) or kernels.keyed(key, lambda: self._new_pullback(wanted, given))
        return cast(Pullback, found)

    def _new_pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        found = _FoundPullback(self, wanted, given)
        found.template, found.general = self.template, self.general.pullback(wanted, given)
        found.numbers = self.numbers
        return found


class _FoundPullback(_FoundKernel, Pullback):
    general: Pullback

    def _host_halves(self) -> BlankHalves:
        halves = self.template.halves(self.general)
        return halves if halves and self.template.serves(self.numbers) else super()._host_halves()


class _Family:
    """One op with one set of ranks, dtypes and attributes, whatever the ints among those are."""

    def __init__(self, size_count: int) -> None:
        # A request's numbers are this many sizes of inputs, then the attributes' ints.
        self._size_count = size_count
        self.templates: list[_Template] = []
        # The latest requests that were traced with numbers, and the dtypes of their results.
        self._traced: collections.deque[tuple[Numbers, set[np.dtype]]] = collections.deque(maxlen=_REMEMBERED)
        self._pinned: set[int] = set()
        self._free = set(range(size_count))
        # None until it has been traced.
        self._is_straight: bool | None = None

    def call(self, function: Function, *arguments: Any) -> Any:
        """Tracing takes a third less without the `jit` in each function of `jax.numpy`, but then unrolls loops.

        So a loop that only some sizes take must lie under `jax.disable_jit(False)`.
        """
        with jax.disable_jit() if self._is_straight else contextlib.nullcontext():
            return function(*arguments)

    def trace(self, name: str, function: Function, attributes: Any, types: Sequence[ArrayType]) -> Kernel:
        traced = kernels.build(name, functools.partial(function, attributes), types)
        is_empty = any(type(size) is int and not size for each in types for size in each.shape)
        if self._is_straight is None and not is_empty:
            self._is_straight = not any(holds_a_program(step.instruction.params) for step in traced.routine.steps)
        return traced

    def find(self, numbers: Numbers) -> _Template | None:
        for template in self.templates:
            if template.serves(numbers):
                return template
        return None

    def _may_vary(self, position: int, numbers: Numbers, earlier: Numbers) -> bool:
        if position in self._pinned or position in self._free:
            return position not in self._pinned
        pair = numbers[position], earlier[position]
        follows_a_size = pair in zip(numbers[: self._size_count], earlier)
        return min(pair) >= 0 and (follows_a_size or max(pair) >= _BEYOND_AXES)

    def propose(self, numbers: Numbers) -> tuple[_Template, set[np.dtype]] | None:
        """A template yet to be traced, if an earlier request differed only in what it would leave open."""
        for earlier, dtypes in self._traced.copy():
            changed = [position for position, number in enumerate(numbers) if number != earlier[position]]
            if changed and all(self._may_vary(position, numbers, earlier) for position in changed):
                self._free.update(changed)
                varying = self._free - self._pinned
                fixed = {i for i, each in enumerate(numbers) if each < _SMALLEST_SYMBOL or i not in varying}
                return (_Template(numbers, fixed), dtypes) if len(fixed) < len(numbers) else None
        return None

    def add(self, template: _Template) -> None:
        self.templates = [*self.templates[1 - _MOST_TEMPLATES :], template]

    def note(self, numbers: Numbers, traced: Kernel, failed: _Template | None) -> None:
        self._traced.appendleft((numbers, _dtypes(traced)))
        if failed is not None:
            self._pinned |= failed.culprits(self._size_count)


def _dtypes(kernel: Kernel) -> set[np.dtype]:
    return {each.dtype for each in kernel.outputs}


_families: Cache[Hashable, _Family] = Cache(_MOST_FAMILIES)
forget_all = _families.clear


def _leaves_of(function: Function, attributes: Any, *arrays: Any) -> list[Any]:
    return jax.tree.leaves(function(attributes, *arrays))


def _retraced(
    name: str, function: Function, attributes: Any, types: Sequence[ArrayType], sizes: Iterator[dim.Size]
) -> Kernel:
    return kernels.build(name, functools.partial(function, _refilled(attributes, sizes)), types)


def build(name: str, function: Function, types: Sequence[ArrayType], attributes: Any, key: Hashable) -> Kernel:
    """The kernel of `function(attributes, *arrays)`, by lookup if possible. `key` is all else that decides it."""
    sizes = [size for each in types for size in each.shape]
    size_count = len(sizes)
    key = (key, _blanked(attributes, sizes), *[(len(shape), dtype, weak) for shape, dtype, weak in types])
    family = _families.recent(key) or _families.add(key, lambda: _Family(size_count))
    function = functools.partial(family.call, function)
    if settings.mode == "compiled" or set(map(type, sizes)) != {int}:
        return family.trace(name, function, attributes, types)
    numbers = tuple(sizes)
    recipe = Recipe(family, numbers[size_count:], functools.partial(_retraced, name, function, attributes))
    template = family.find(numbers)
    if template is None:
        proposed, dtypes = family.propose(numbers) or (None, None)
        if proposed is not None:
            template = proposed.attempt(lambda: proposed.trace(name, function, types, attributes))
        if template is None or _dtypes(template.general) != dtypes:
            traced = family.trace(name, function, attributes, types)
            family.note(numbers, traced, proposed)
            traced.recipe = recipe
            traced.look_up = functools.partial(_looked_up, family, name, function, types, attributes, numbers)
            return traced
        family.add(template)
    found = _found(template, name, function, types, attributes, numbers)
    found.recipe = recipe
    return found


def _looked_up(
    family: _Family, name: str, function: Function, types: Sequence[ArrayType], attributes: Any, numbers: Numbers
) -> Kernel | None:
    template = family.find(numbers)
    return None if template is None else _found(template, name, function, types, attributes, numbers)


def _found(
    template: _Template,
    name: str,
    function: Function,
    types: Sequence[ArrayType],
    attributes: Any,
    numbers: Numbers,
) -> Kernel:
    found = _FoundKernel(name, functools.partial(_leaves_of, function, attributes), types)
    found.template, found.general, found.numbers = template, template.general, numbers
    found.tree, found.host_routine = template.general.tree, template.routine
    found.set_outputs(template.outputs(numbers))
    return found


def cached(name: str, function: Callable[..., Any], types: tuple[ArrayType, ...]) -> Kernel:
    """The kernel of a function of arrays alone: for the engine's own, which are not ops."""
    key = (function, types)
    return kernels.cache.recent(key) or kernels.keyed(
        key, lambda: build(name, lambda _, *arrays: function(*arrays), types, (), function)
    )
