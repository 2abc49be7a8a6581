"""`paddle-jax inspect` for a graph: its inputs, outputs and ops, and whether it loads."""

from __future__ import annotations

import collections
import math
import os
from collections.abc import Iterable
from pathlib import Path

from ..checkpoint import _graphs, _loading, _safetensors


def is_graph(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        head = stream.read(16)
    return _graphs.recognises(head) and not _safetensors.recognises(head)


def _print_counts(names: Iterable[str]) -> None:
    counts = collections.Counter(names)
    print(f"{counts.total()} ops:", ", ".join(f"{name} {count}" for name, count in counts.most_common()))


def inspect(path: str) -> int:
    """A graph of Paddle's is described in its own terms, and so even if it cannot be translated."""
    from .._graph.formats import reading
    from ..static import _files, _format

    data = Path(path).read_bytes()
    with _loading._naming(repr(path)):
        if _format.recognises(data):
            program = _files.read_program(data)
            print("paddle_jax graph")
            _print_counts(op.type for block in program.blocks for op in block.ops)
        else:
            graph = reading.parse(data)
            print(f"Paddle {graph.format} graph")
            _print_counts(node.type for node in graph.block.walk())
            program = _files.read_program(data)
    for role, variables in (("input", program.feeds), ("output", program.fetches)):
        for each in variables:
            print(f"{role} {each.name}: {each._type()}")
    sizes = [math.prod(each._sizes) for each in program.persistables()]
    print(f"{len(sizes)} weights, {sum(sizes):,} elements")
    return 0
