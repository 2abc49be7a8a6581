"""The Python state that a capture depended on, so that a change to it leads to a new capture.

It covers the globals and closures of the functions that ran, the attributes of their objects and Layers, and the
containers and plain objects that those hold, two levels deep.
"""

from __future__ import annotations

import collections
import dis
import itertools
import operator
from collections.abc import Callable, Collection, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .._core.tensor import Tensor
from ._structures import UNDEFINED, contents

_PLAIN = (bool, int, float, str, bytes)
_LARGEST_CONTAINER = 256
_DEPTH = 2


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and type(a) in _PLAIN and a == b)


def _all_same(now: list[Any], then: list[Any]) -> bool:
    return len(now) == len(then) and (all(map(operator.is_, now, then)) or all(map(_same, now, then)))


class _Computed:
    """A collection whose items are worked out each time that it is read."""

    def __init__(self, read: Callable[[], list[Any]]) -> None:
        self._read = read

    def __iter__(self) -> Iterator[Any]:
        return iter(self._read())


class _Group:
    """A live collection, what it held, and the names by which code reaches its items."""

    def __init__(self, live: Iterable[Any], names: Collection[str]) -> None:
        self.live, self.names, self.values = live, names, list(live)


class Assumptions:
    def __init__(self) -> None:
        self._groups: list[_Group] = []
        self._seen: dict[int, Any] = {}
        self._loads: collections.Counter[str] = collections.Counter()

    def _is_new(self, thing: Any) -> bool:
        known = id(thing) in self._seen
        self._seen[id(thing)] = thing
        return not known

    def _add(self, live: Iterable[Any], names: Collection[str], depth: int) -> None:
        group = _Group(live, names)
        self._groups.append(group)
        for name, value in zip(list(names), group.values) if depth else ():
            self.note_object(value, name, depth - 1)

    def note_function(self, function: FunctionType, owner: Any) -> None:
        if owner is not None:
            self.note_object(owner)
        if not self._is_new(function):
            return
        loads = [
            each
            for code in _codes(function.__code__)
            for each in dis.get_instructions(code)
            if "LOAD" in each.opname
        ]
        self._loads.update(each.argval for each in loads if isinstance(each.argval, str))
        scope, cells = function.__globals__, function.__closure__ or ()
        names = sorted({each.argval for each in loads if each.opname == "LOAD_GLOBAL"} & scope.keys())
        self._add(_Computed(lambda: [scope.get(name, UNDEFINED) for name in names]), names, _DEPTH)
        self._add(_Computed(lambda: list(map(contents, cells))), list(function.__code__.co_freevars), _DEPTH)

    def note_object(self, thing: Any, name: str = "", depth: int = _DEPTH) -> None:
        if isinstance(thing, Tensor | ModuleType | type | FunctionType) or type(thing) in _PLAIN:
            return
        if isinstance(thing, dict | list | tuple):
            if len(thing) <= _LARGEST_CONTAINER and self._is_new(thing):
                self._add(
                    thing.values() if isinstance(thing, dict) else thing, [name] * len(thing) or [name], depth
                )
        elif (
            hasattr(thing, "__dict__")
            and (not _is_ours(thing) or hasattr(thing, "forward"))
            and self._is_new(thing)
        ):
            attributes = vars(thing)
            # A Layer is noted in full once it is called.
            self._add(attributes.values(), attributes.keys(), max(depth, hasattr(thing, "forward")))

    def mentions(self, thing: Any) -> bool:
        """Before `settle`: whether `thing` can be reached by a name."""
        return any(value is thing for group in self._groups for value in group.values)

    def settle(self) -> None:
        """After the call: drop what it only counted or logged in, which would make every call look new."""
        kept = []
        for group in self._groups:
            now = list(group.live)
            changed = [i for i, pair in enumerate(zip(now, group.values)) if not _same(*pair)]
            names = list(group.names)
            if len(now) == len(group.values):
                names = [names[i] for i in changed]
            if _all_same(now, group.values) or any(self._loads[name] > 1 for name in names):
                kept.append(group)
            elif len(now) == len(group.values):
                kept.append(_without(group, changed))
        self._live = [group.live for group in kept]
        self._values = [value for group in kept for value in group.values]
        self._groups, self._seen, self._loads = [], {}, collections.Counter()

    def hold(self) -> bool:
        return _all_same(list(itertools.chain.from_iterable(self._live)), self._values)


def _is_ours(thing: Any) -> bool:
    """Optimizers and schedulers change on every step, and tell the capture themselves."""
    return any(kind.__module__.startswith("paddle_jax.") for kind in type(thing).__mro__)


def _without(group: _Group, positions: list[int]) -> _Group:
    def others(values: list[Any]) -> list[Any]:
        return [value for position, value in enumerate(values) if position not in positions]

    return _Group(_Computed(lambda: others(list(group.live))), others(list(group.names)))
