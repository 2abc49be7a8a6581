"""A branch or loop on a tensor, for a capture and for a Program: run each block, and match what they leave."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .._core import dtypes
from .._core.tensor import Tensor
from .._core.tracing.capture import Mismatch, Untraceable
from .._core.tracing.flow import Flow, Kind, Pair, Path
from .._nests import children, mapped, rebuilt
from ._variables import UNDEFINED, Variables

# A variable's position, then that of an item in it, and so on.
Place: TypeAlias = tuple[int, ...]
_MOST_TRIPS_TRIED = 6


class _Result:
    """Stands in a variable for one of the statement's results."""

    def __init__(self, index: int) -> None:
        self.index = index


def _kind_of(flow: Flow, value: Any) -> Kind | None:
    if type(value) in (bool, int, float):
        dtype = dtypes.default_float() if type(value) is float else dtypes.promote_scalar(dtypes.BOOL, value)
        return Kind((), dtype, number=value)
    return flow.kind_of(value)


def _widened(a: Kind, b: Kind) -> Kind:
    if a.number is not None and (b.number is None or isinstance(b.number, float)):
        a, b = b, a
    if b.number is not None:
        return a._replace(dtype=dtypes.promote_scalar(a.dtype, b.number))
    first, second = ((1,), (1,)) if {a.shape, b.shape} == {(), (1,)} else (a.shape, b.shape)
    if len(first) != len(second):
        raise Untraceable(f"a variable that has shape {list(first)} on one path and {list(second)} on another")
    shape = tuple(size if size == other else -1 for size, other in zip(first, second))
    dtype = dtypes.promote_tensors("cond", a.dtype, True, b.dtype, True)
    return Kind(shape, dtype, a.needs_gradient or b.needs_gradient, a.is_list or b.is_list)


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return f"a dict with the keys {list(value)}"
    size = f" of {len(value)} items" if isinstance(value, list | tuple) else ""
    return repr(value) if isinstance(value, str | None) else f"a {type(value).__name__}{size}"


def common_kind(flow: Flow, a: Any, b: Any, known: Kind | None = None) -> Kind:
    """Of two values, or of the items of two lists. That of `a` may be `known`."""
    sides = [each for each in ((b,) if known else (a, b)) if each is not UNDEFINED]
    are_lists = isinstance(a, list) and isinstance(b, list)
    kinds = [_kind_of(flow, item) for each in sides for item in (each if are_lists else [each])]
    if None in kinds:
        error = Mismatch if isinstance(a, str) or isinstance(b, str) else Untraceable
        raise error(f"a variable that is {_shown(a)} on one path and {_shown(b)} on another")
    kind = functools.reduce(_widened, filter(None, [known, *kinds]))
    return kind._replace(is_list=True) if are_lists else kind


def _matched(
    flow: Flow, variables: Variables, first: list[Any], second: list[Any]
) -> tuple[Any, list[tuple[Place, Any, Any]]]:
    """The structure that two paths' variables share, and the values in it that differ."""
    differing: list[tuple[Place, Any, Any]] = []

    def match(place: Place, a: Any, b: Any) -> Any:
        if a is b or (type(a) is type(b) and type(a) in (bool, int, float, str) and a == b):
            return a
        if variables.has(a) or variables.has(b):
            raise Untraceable("a variable that holds a list or dict on one path only, which is also changed")
        model = b if a is UNDEFINED else a
        items = children(model)
        if a is UNDEFINED or b is UNDEFINED:
            if items is None and flow.kind_of(model) is None:
                return model
            left, right = ([UNDEFINED] * len(items or ()) if each is UNDEFINED else items for each in (a, b))
        else:
            is_alike = type(a) is type(b) and (not isinstance(a, dict) or list(a) == list(b))
            left, right = items, children(b) if is_alike else None
        if items is not None and left is not None and right is not None and len(left) == len(right):
            return rebuilt(model, [match((*place, i), *pair) for i, pair in enumerate(zip(left, right))])
        differing.append((place, a, b))
        return [_Result(len(differing) - 1)] if isinstance(a, list) else _Result(len(differing) - 1)

    return match((), first, second), differing


def _pair(a: Any, b: Any, kind: Kind, stand_in: Tensor | None = None) -> Pair:
    return Pair(None if a is UNDEFINED else a, None if b is UNDEFINED else b, kind, stand_in)


def _outcome(path: Path, block: Callable[[], Any], variables: Variables) -> tuple[Any, list[Any]]:
    try:
        result = path.run(block)
    finally:
        values = variables.take()
    return result, values


def branch(flow: Flow, variables: Variables, condition: Any, *blocks: Callable[[], None]) -> None:
    """Record `if condition`, with its two blocks."""
    paths = [flow.path(repeats=False) for _ in blocks]
    first, second = (_outcome(path, block, variables)[1] for path, block in zip(paths, blocks))
    first += variables.start[len(first) :]
    if paths[0].has_raised or paths[1].has_raised:  # no choice is needed, but the other's tensors must leave it
        survivor = second if paths[0].has_raised else first
        absent = mapped(lambda each: UNDEFINED if flow.kind_of(each) else each, survivor)
        first, second = (absent, survivor) if paths[0].has_raised else (survivor, absent)
    template, differing = _matched(flow, variables, first, second)
    results = flow.cond(condition, paths, [_pair(a, b, common_kind(flow, a, b)) for _, a, b in differing])
    variables.set(mapped(lambda each: results[each.index] if type(each) is _Result else each, template))


class _Trip:
    """A loop's body, run once with stand-ins of the `kinds` found so far. None leaves a variable as it is."""

    def __init__(self, flow: Flow, variables: Variables, kinds: dict[Place, Kind | None]) -> None:
        self._flow, self._variables, self._kinds = flow, variables, kinds
        self.path = flow.path(repeats=True)
        self.pairs: dict[Place, Pair] = {}
        variables.set(self._standing_in((), variables.start))

    def _standing_in(self, place: Place, value: Any) -> Any:
        items = children(value)
        if items is None and place[0] < self._variables.named:
            self._kinds.setdefault(place, _kind_of(self._flow, value))
        if (kind := self._kinds.get(place)) is not None:
            if place not in self.pairs:
                stand_in = self.path.stand_in(value, kind)
                self.pairs[place] = Pair(value, stand_in, kind, stand_in)
            return self.pairs[place].stand_in if items is None else [self.pairs[place].stand_in]
        changed = [self._standing_in((*place, i), each) for i, each in enumerate(items or ())]
        return value if all(new is old for new, old in zip(changed, items or ())) else rebuilt(value, changed)

    def settles(self, after: list[Any]) -> bool:
        """Whether the trip kept to the kinds. If not, they are widened for the next."""
        before = self._standing_in((), self._variables.start)
        self._template, differing = _matched(self._flow, self._variables, before, after)
        places = {id(pair.stand_in): place for place, pair in self.pairs.items()}
        self._places, is_settled = list[Place](), True
        for place, a, b in differing:
            lone = a[0] if isinstance(a, list) and len(a) == 1 else None
            is_grown = id(lone) in places and self.pairs[places[id(lone)]].kind.is_list
            place = places.get(id(lone if is_grown else a), place)
            self._places.append(place)
            pair = self.pairs.get(place)
            kind = common_kind(self._flow, a, b, pair and pair.kind)
            if a is UNDEFINED:
                self.pairs[place] = _pair(a, b, kind)
            elif pair is not None and pair.kind[:-1] == kind[:-1]:
                self.pairs[place] = _pair(pair.first, b, kind, pair.stand_in)
            else:
                self._kinds[place], is_settled = kind, False
        for each in self.path.written:  # such a tensor is carried by its own writes
            if id(each) in places:
                self._kinds[places[id(each)]], is_settled = None, False
        return is_settled

    def variables_after(self, results: Sequence[Tensor]) -> Any:
        found = dict(zip(self.pairs, results))
        unchanged = {
            id(pair.stand_in): found[place] if pair.kind.is_list else pair.first
            for place, pair in self.pairs.items()
            if pair.stand_in is not None
        }

        def final(each: Any) -> Any:
            return found[self._places[each.index]] if type(each) is _Result else unchanged.get(id(each), each)

        return mapped(final, self._template)


def loop(flow: Flow, variables: Variables, going: Any, step: Callable[[], Any]) -> None:
    """Record `while going: going = step()`."""
    kinds: dict[Place, Kind | None] = {}
    for _ in range(_MOST_TRIPS_TRIED):
        trip = _Trip(flow, variables, kinds)
        again, after = _outcome(trip.path, step, variables)
        if trip.settles(after):
            results = flow.repeat(going, trip.path, again, list(trip.pairs.values()))
            return variables.set(trip.variables_after(results))
    raise Untraceable("a loop whose variables keep changing their types")
