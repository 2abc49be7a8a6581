"""Recomputation in a Program. Its ops are only marked, so that saving and exporting see a plain list of them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from ._program import Block, Operation
from ._variable import Variable

_segments = itertools.count(1)


def mark(ops: Iterable[Operation]) -> None:
    """Have backward run these ops again. Of nested marks, the outermost counts."""
    segment = next(_segments)
    for op in ops:
        op.segment = segment


def mark_between(block: Block, checkpoints: Sequence[Variable]) -> None:
    """Keep only `checkpoints` of what the forward pass computes up to the last of them."""
    names = {each.name for each in checkpoints}
    ends = [index + 1 for index, op in enumerate(block.ops) if not names.isdisjoint(op.output_arg_names)]
    for start, end in itertools.pairwise([0, *ends]):
        mark(op for op in block.ops[start:end] if op.role == "forward")
    block.program._changed()


def runs(ops: Sequence[Operation], is_repeatable: Iterable[bool]) -> Iterator[tuple[bool, list[Operation]]]:
    """`ops` in runs, each with whether it is recomputed.

    A run ends with a variable whose gradient is asked for or blocked, as that must stay on the gradient's way.
    """
    watched = {each.name for op in ops if op.type == "gradients" for each in op.reads()}
    keys, cuts = [], 0
    for op, repeats in zip(ops, is_repeatable):
        keys.append((op.segment, cuts) if repeats else None)
        cuts += not watched.isdisjoint(op.output_arg_names)
    for key, run in itertools.groupby(zip(keys, ops), lambda pair: pair[0]):
        yield key is not None, [op for _, op in run]
