"""Walks through nested lists, tuples and dicts, in the order in which they were written."""

from collections.abc import Callable, Iterator
from typing import Any

from ._core.tensor import Tensor


def children(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else None


def rebuilt(like: Any, items: list[Any]) -> Any:
    if isinstance(like, dict):
        twin = like.copy()
        twin.update(zip(like, items))
        return twin
    return type(like)(*items) if hasattr(like, "_fields") else type(like)(items)


def leaves(value: Any) -> Iterator[Any]:
    items = children(value)
    if items is None:
        yield value
    else:
        for item in items:
            yield from leaves(item)


def tensor_leaves(value: Any) -> list[Tensor]:
    return [each for each in leaves(value) if isinstance(each, Tensor)]


def mapped(function: Callable[[Any], Any], value: Any) -> Any:
    """`value` with `function` applied to its leaves. A container in which nothing changes is kept."""
    items = children(value)
    if items is None:
        return function(value)
    changed = [mapped(function, item) for item in items]
    return value if all(new is old for new, old in zip(changed, items)) else rebuilt(value, changed)
