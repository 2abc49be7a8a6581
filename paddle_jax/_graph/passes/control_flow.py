"""Builds PIR's `if`, `while` and `assert`."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import BOOL, FLOAT32
from ..._core.ir import dim
from ..opset.graph import Block, names_in
from .builder import Builder, Term, Type, Unsupported, same_shape
from .rules import call_rule, need

# What Paddle 2 gives a variable that a branch or loop may leave unassigned.
_UNASSIGNED = np.float32(1.77113e27).tobytes()


def unless_unassigned(value: Any) -> Any:
    is_small = isinstance(value, Term) and value.data is not None and value.data.size == 1
    return None if is_small and value.data.tobytes() == _UNASSIGNED else value


def truth(g: Builder, condition: Any) -> Term:
    term = g.term(condition, BOOL)
    return g.op("reshape", term, [], like=Type((), BOOL)) if term.ndim else term


def require(g: Builder, condition: Term, **marks: bool) -> None:
    g.add("assert", [condition, [condition]], [], summarize=20, **marks)


def owned(g: Builder, terms: Sequence[Term], nodes: Sequence[Any]) -> list[Term]:
    """Distinct variables that `nodes` define: a copy stands for any other."""
    made, results = {name for node in nodes for name in names_in(node.outputs)}, []
    for term in terms:
        results.append(term if term.name in made else g.op("assign", term))
        made.discard(term.name)
    return results


def _finish(g: Builder, block: Block, results: Sequence[Term]) -> None:
    with g.inside(block):
        g.add("yield", owned(g, results, block.nodes), [])


def _common(a: Term | Type, b: Term | Type) -> Type:
    if len(a.shape) != len(b.shape) or a.dtype != b.dtype:
        raise Unsupported("a variable whose rank or dtype differs between the paths of a branch or loop")
    pairs = zip(a.shape, b.shape)
    return Type([m if m is not None and n is not None and dim.same(m, n) else None for m, n in pairs], a.dtype)


def _stand_in(g: Builder, like: Term | Type) -> Term:
    """For a variable that has no value on this path."""
    return g.full([size if type(size) is int else 1 for size in like.shape], 0, like.dtype)


def _with_spare(g: Builder, x: Term) -> Term:
    flat = g.op("flatten", x, start_axis=0, stop_axis=-1, like=Type([x.size], x.dtype)) if x.ndim > 1 else x
    return g.concat([flat, g.full([1], 0, x.dtype)], 0)


def _without_spare(g: Builder, line: Term, shape: Sequence[dim.Size]) -> Term:
    flat = line.cut(0, 0, math.prod(shape))
    return g.op("reshape", flat, shape, like=Type(shape, line.dtype)) if len(shape) > 1 else flat


def branch(
    g: Builder, condition: Any, *paths: Callable[[], Sequence[Term | None]], keeps_empty: bool = False
) -> list[Term | None]:
    """The results of the first path if `condition` holds, else of the second. None is an unassigned one.

    Paddle's `if` makes float32 of an empty result. With `keeps_empty`, other dtypes pass it with a spare element.
    """
    predicate, blocks, results = truth(g, condition), [], []
    for path in paths:
        with g.nested() as block:
            blocks.append(block)
            results.append(list(path()))
    assigned = [i for i, (a, b) in enumerate(zip(*results, strict=True)) if a or b]
    for block, own, other in zip(blocks, results, results[::-1]):
        with g.inside(block):
            for i in assigned:
                own[i] = own[i] or _stand_in(g, other[i])  # type: ignore[arg-type]
    pairs: list[Any] = [[results[0][i], results[1][i]] for i in assigned]
    spared = {}
    for i, pair in zip(assigned, pairs) if keeps_empty and not g.is_frozen else ():
        a, b = pair
        if a.dtype == b.dtype != FLOAT32 and same_shape(a.shape, b.shape) and not dim.at_least(a.size, 1):
            spared[i] = a.shape
            for side, block in enumerate(blocks):
                with g.inside(block):
                    pair[side] = _with_spare(g, pair[side])
    outputs = [g.declare(_common(*pair)) for pair in pairs]
    for side, block in enumerate(blocks):
        _finish(g, block, [pair[side] for pair in pairs])
    g.add("if", [predicate], outputs).blocks = blocks
    merged = dict(zip(assigned, map(g.resolved, outputs)))
    merged |= {i: _without_spare(g, merged[i], shape) for i, shape in spared.items()}
    return [merged.get(i) for i in range(len(results[0]))]


def loop(
    g: Builder, going: Any, starts: Sequence[Term | Type], trip: Callable[[list[Term]], Sequence[Any]]
) -> list[Term]:
    """`while going: going, *carried = trip(carried)`. A start that is only a Type has no value yet."""
    types = [Type(each.shape, each.dtype) for each in starts]
    while True:  # a size that a trip changes is unknown in every trip
        with g.nested() as block:
            arguments = [g.declare(each) for each in types]
            block.arguments = [each.name for each in arguments]
            again, *results = trip([g.resolved(dataclasses.replace(each)) for each in arguments])
            again = truth(g, again)
        wider = list(map(_common, types, results))
        if [[n is None for n in each.shape] for each in wider] == [[n is None for n in t.shape] for t in types]:
            break
        types = wider
    _finish(g, block, [again, *results])
    firsts = [each if isinstance(each, Term) else _stand_in(g, each) for each in starts]
    # Paddle's loop may reuse the memory of what it is given.
    inputs, outputs = owned(g, [truth(g, going), *firsts], []), [g.declare(each) for each in types]
    g.add("while", inputs, outputs).blocks = [block]
    return list(map(g.resolved, outputs))


@call_rule("paddle.select")
def _select(g: Builder, options: Sequence[Any], mask: Term) -> Term | None:
    """How Paddle 2 joins the results of two branches."""
    need(len(options) == 2 and all(isinstance(each, Term) for each in options))
    no, yes = map(unless_unassigned, options)
    return branch(g, mask, lambda: [yes], lambda: [no])[0] if yes and no else yes or no or options[0]
