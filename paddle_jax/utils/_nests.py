"""Paddle's helpers for nests. They take a dict's values in the order of its sorted keys."""

from collections.abc import Callable, Iterator
from typing import Any

from .._nests import children, rebuilt


def _sorted_children(nest: Any) -> list[Any] | None:
    return [nest[key] for key in sorted(nest)] if isinstance(nest, dict) else children(nest)


def flatten(nest: Any) -> list[Any]:
    """The leaves, with those of a dict in the order of its sorted keys."""
    items = _sorted_children(nest)
    return [nest] if items is None else [leaf for item in items for leaf in flatten(item)]


def _packed(nest: Any, leaves: Iterator[Any]) -> Any:
    items = _sorted_children(nest)
    if items is None:
        return next(leaves)
    items = [_packed(item, leaves) for item in items]
    if isinstance(nest, dict):
        by_key = dict(zip(sorted(nest), items))
        items = [by_key[key] for key in nest]
    return rebuilt(nest, items)


def pack_sequence_as(structure: Any, flat_sequence: list[Any]) -> Any:
    """The inverse of `flatten`."""
    if len(flat_sequence) != len(flatten(structure)):
        raise ValueError(f"The structure has {len(flatten(structure))} leaves, got {len(flat_sequence)}.")
    return _packed(structure, iter(flat_sequence))


def map_structure(func: Callable[..., Any], *structure: Any) -> Any:
    """Apply `func` to the matching leaves of equally shaped nests."""
    return pack_sequence_as(structure[0], [func(*leaves) for leaves in zip(*map(flatten, structure), strict=True)])
