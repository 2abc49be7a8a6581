"""The variables of a branch or loop: the names that it assigns, and the lists and dicts that it writes."""

from __future__ import annotations

import collections
import functools
import gc
import operator
from collections.abc import Callable, Iterable, Sequence
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer
from ._origins import is_users

CARRIED = (list, dict, collections.OrderedDict, collections.defaultdict)
_HOLDERS = (dict, list, tuple, set, frozenset, collections.deque, MethodType, functools.partial)


class _Undefined:
    def __repr__(self) -> str:
        return "<undefined>"


UNDEFINED = _Undefined()


def contents(holder: Any) -> Any:
    """What a cell holds, or a shallow copy of a list or dict."""
    try:
        return holder.cell_contents if type(holder) is CellType else holder.copy()
    except ValueError:
        return UNDEFINED


def _fill(holder: Any, value: Any) -> None:
    if type(holder) is CellType:
        holder.cell_contents = value
        if value is UNDEFINED:
            del holder.cell_contents
    else:
        holder.clear()
        (holder.extend if type(holder) is list else holder.update)(value)


def _is_same(live: Any, before: Any) -> bool:
    if len(live) != len(before) or not all(map(operator.is_, live, before)):
        return False
    return type(live) is list or all(map(operator.is_, live.values(), before.values()))


def within_reach(blocks: Iterable[Any], is_known: Callable[[Any], bool]) -> dict[int, Any]:
    """By id, the objects that the variables of `blocks` lead to, short of the known ones."""
    found: dict[int, Any] = {}
    stack = list(blocks)
    while stack:
        thing = stack.pop()
        if id(thing) in found or isinstance(thing, Tensor | type | ModuleType | str | int) or is_known(thing):
            continue
        found[id(thing)] = thing
        if isinstance(thing, FunctionType):
            named = map(thing.__globals__.get, thing.__code__.co_names if is_users(thing) else ())
            stack += [*map(contents, thing.__closure__ or ()), *(each for each in named if type(each) in CARRIED)]
        elif isinstance(thing, (*_HOLDERS, Layer)) or is_users(thing):
            attributes = getattr(thing, "__dict__", {})
            stack += [*attributes.values(), *(each for each in gc.get_referents(thing) if each is not attributes)]
    layers = [vars(each) for each in found.values() if isinstance(each, Layer)]
    tables = {id(each.get(name)) for each in layers for name in ("_sub_layers", "_parameters")}  # no variables
    return {key: each for key, each in found.items() if key not in tables}


class Variables:
    """`live` are those of the `assigned` cells that are read later. A list or dict joins them once it changes."""

    def __init__(self, live: Sequence[CellType], assigned: Sequence[CellType], objects: Iterable[Any]) -> None:
        self.named, self._live = len(live), list[Any](live)
        self.start = list(map(contents, live))
        self._assigned = [(each, contents(each)) for each in assigned]
        self._watched = {id(each): (each, each.copy()) for each in objects if type(each) in CARRIED}

    def has(self, container: Any) -> bool:
        return any(container is each for each in self._live)

    def set(self, values: Sequence[Any]) -> None:
        for holder, value in zip(self._live, values):
            _fill(holder, value)

    def take(self) -> list[Any]:
        """What a path has left in them. They are then as they were at the start."""
        for container, before in list(self._watched.values()):
            if not _is_same(container, before):
                del self._watched[id(container)]
                self._live.append(container)
                self.start.append(before)
        values = list(map(contents, self._live))
        for holder, value in (*self._assigned, *zip(self._live, self.start)):
            _fill(holder, value)
        return values
