"""A program on a mesh, with uneven and partial arrays packed at its edges."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from jax.sharding import NamedSharding

from ...base import packing
from ...ir.routine import Routine


def repacking(
    step: Callable[..., list[Any]], routine: Routine, kinds: Sequence[Any], pins: Sequence[NamedSharding | None]
) -> Callable[..., list[Any]]:
    """`step` runs `routine` on plain arrays. This takes arguments of `kinds`, and gives results with `pins`."""
    splits = [(each.shape, each.sharding) for each in kinds if isinstance(each, packing.Packed)]
    for instruction, _, _ in routine.steps:
        if isinstance(sharding := instruction.params.get("sharding"), NamedSharding) and instruction.results:
            splits.append((instruction.results[0].shape, sharding))
    sizes = (pair for shape, sharding in splits for pair in zip(shape, packing.padded_shape(shape, sharding)))
    lengths = {size: padded for size, padded in sizes if 1 < size < padded}

    def repacked(*arguments: Any) -> list[Any]:
        results = step(*map(packing.unpacked, arguments))
        return [packing.result(each, pin, lengths) for each, pin in zip(results, pins)]

    return repacked
