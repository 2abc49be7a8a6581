"""Finds the stretches of ops that return although their graph does not, or several times in one graph.

Such a block is a model's layer, an optimizer's update, or all of a step but its tail. It depends only on the
order of the graphs, so a second run of a program finds the same ones.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..base.cache import Cache
from ..ir.kernel import Kernel
from ..ir.plan import Graph, Node

_Kernels: TypeAlias = tuple[Kernel, ...]
FEWEST_NODES = 10
# Where each kernel came last, and the blocks by their first kernels.
_latest: Cache[Kernel, tuple[_Kernels, int]] = Cache(8192)
_blocks: Cache[_Kernels, _Kernels] = Cache(512)


class Piece(NamedTuple):
    """Some nodes of a graph as a graph of their own, with the slots of its leaves and outputs in the whole."""

    graph: Graph
    inputs: Sequence[int]
    outputs: Sequence[int]
    is_block: bool
    # The inputs that no later piece reads.
    dead: Sequence[int]


def _agreement(first: Sequence[Kernel], second: Sequence[Kernel]) -> int:
    return next((i for i, (a, b) in enumerate(zip(first, second)) if a is not b), min(len(first), len(second)))


def _known(kernels: _Kernels) -> list[tuple[int, int]]:
    """Where known blocks lie. One that goes on differently here is shortened to what the two share."""
    spans, start = [], 0
    while start < len(kernels):
        head = kernels[start : start + FEWEST_NODES]
        if (block := _blocks.get(head)) is None:
            start += 1
            continue
        length = _agreement(block, kernels[start : start + len(block)])
        _blocks[head] = block[:length]
        spans.append((start, start + length))
        start += length
    return spans


def _learn(kernels: _Kernels, start: int, stop: int) -> None:
    """Note as a block each stretch from `start` to `stop` that has come before."""
    position = start
    while position < stop:
        earlier, there = _latest.get(kernels[position]) or ((), 0)
        _latest[kernels[position]] = kernels, position
        period = position - there if earlier is kernels else len(kernels)
        if earlier and period >= FEWEST_NODES:
            back = min(_agreement(kernels[start:position][::-1], earlier[:there][::-1]), period - 1)
            length = min(back + _agreement(kernels[position:stop], earlier[there:]), period)
            if length >= FEWEST_NODES:
                block = kernels[position - back : position - back + length]
                _blocks.add(block[:FEWEST_NODES], lambda block=block: block)  # type: ignore[misc]
                start = position - back + length
        position = max(position + 1, start)


def _piece(graph: Graph, nodes: Sequence[tuple[Node, range]], needed: set[int], is_block: bool) -> Piece:
    """`needed` has the slots that come after these nodes, and gains their inputs."""
    made = [slot for _, outputs in nodes for slot in outputs]
    names = dict(zip(made, itertools.count()))
    inputs = [slot for slot in dict.fromkeys(slot for node, _ in nodes for slot in node[1:]) if slot not in names]
    names.update(zip(inputs, itertools.count(-1, -1)))
    outputs, dead = [slot for slot in made if slot in needed], [slot for slot in inputs if slot not in needed]
    needed.update(dead)
    rename, scalars = names.__getitem__, set(graph.scalars)
    own = Graph(
        tuple([(node[0], *map(rename, node[1:])) for node, _ in nodes]),
        tuple(map(rename, outputs)),
        tuple(leaf for leaf, slot in enumerate(inputs) if ~slot in scalars),
    )
    return Piece(own, inputs, outputs, is_block, dead)


def _with_gaps(spans: Sequence[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    return list(itertools.pairwise(sorted({0, count, *itertools.chain(*spans)})))


def pieces(graph: Graph, is_new: bool) -> list[Piece]:
    """`graph` cut at both ends of each block; empty if it has none, or is just one."""
    nodes = graph.live_nodes()
    kernels = tuple([node[0] for node, _ in nodes])
    spans = _known(kernels)
    if is_new:
        for gap in _with_gaps(spans, len(nodes)):
            if gap not in spans:
                _learn(kernels, *gap)
        spans = _known(kernels)
    parts, needed = _with_gaps(spans, len(nodes)), set(graph.outputs)
    if len(parts) < 2:
        return []
    return [_piece(graph, nodes[slice(*part)], needed, part in spans) for part in reversed(parts)][::-1]


def forget_all() -> None:
    _latest.clear()
    _blocks.clear()
