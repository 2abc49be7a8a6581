"""Nested lists, tuples and dicts, as recurrent cells and decoders pass their states."""

from collections.abc import Callable, Iterator
from typing import Any


def _children(nest: Any) -> list[Any] | None:
    if isinstance(nest, dict):
        return [nest[key] for key in sorted(nest)]
    return list(nest) if isinstance(nest, list | tuple) else None


def flatten(nest: Any) -> list[Any]:
    """The leaves, with those of a dict in the order of its sorted keys."""
    children = _children(nest)
    return [nest] if children is None else [leaf for child in children for leaf in flatten(child)]


def _packed(nest: Any, leaves: Iterator[Any]) -> Any:
    children = _children(nest)
    if children is None:
        return next(leaves)
    items = [_packed(child, leaves) for child in children]
    if isinstance(nest, dict):
        by_key = dict(zip(sorted(nest), items))
        return type(nest)((key, by_key[key]) for key in nest)
    return type(nest)(*items) if hasattr(nest, "_fields") else type(nest)(items)


def pack_sequence_as(structure: Any, flat_sequence: list[Any]) -> Any:
    """The inverse of `flatten`."""
    if len(flat_sequence) != len(flatten(structure)):
        raise ValueError(f"The structure has {len(flatten(structure))} leaves, got {len(flat_sequence)}.")
    return _packed(structure, iter(flat_sequence))


def map_structure(func: Callable[..., Any], *structure: Any) -> Any:
    """Apply `func` to the matching leaves of equally shaped nests."""
    return pack_sequence_as(structure[0], [func(*leaves) for leaves in zip(*map(flatten, structure), strict=True)])
