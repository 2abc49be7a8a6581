"""Orders a routine's steps so that large elementwise ones and sums come in chains."""

from __future__ import annotations

import collections
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ... import dtypes
from ...ir.routine import Step
from . import chains
from .native.formulas import formula_of
from .rules import ELEMENTWISE, is_plain

_LARGE, _FEWEST_TERMS = 1 << 11, 16
# A chain keeps all its inputs until it ends.
_LONGEST_CHAIN, _MOST_PUT_OFF = 64, 32


class _Kind(NamedTuple):
    """What the steps of one chain share."""

    shape: Sequence[Any]
    can_be_native: bool

    def matches(self, other: _Kind) -> bool:
        return self.can_be_native == other.can_be_native and chains.same_shape(self.shape, other.shape)


def _elements(shape: Sequence[Any]) -> int:
    """A size that is not known counts as large."""
    return math.prod([size if type(size) is int else chains.WORTHWHILE for size in shape])


def _kind(step: Step) -> _Kind | None:
    instruction = step.instruction
    if instruction.primitive.name in ELEMENTWISE:
        shape = instruction.results[0].shape
        if _elements(shape) >= _LARGE and is_plain(instruction):
            return _Kind(shape, formula_of(instruction) is not None)
    elif instruction.primitive.name == "reduce_sum":
        terms, sums = instruction.operands[0], instruction.results[0]
        is_long = _elements(terms.shape) >= max(_LARGE, _FEWEST_TERMS * _elements(sums.shape))
        if is_long and sums.dtype in (dtypes.FLOAT32, dtypes.FLOAT64):
            return _Kind(terms.shape, True)
    return None


def grouped(steps: Sequence[Step]) -> Iterator[Step | list[Step]]:
    """The steps in an order that can run, with those of each chain in a list.

    A step that needs nothing of the chain that is being gathered goes before it. One that needs only its sums, or
    would begin another chain, is put off.
    """
    queue = collections.deque((step, _kind(step)) for step in steps)
    while queue:
        step, own = queue.popleft()
        if own is None:
            yield step
            continue
        chain = [step]
        put_off: list[tuple[Step, _Kind | None]] = []
        elements: set[int] = set()
        late: set[int] = set()
        (late if step.instruction.primitive.name == "reduce_sum" else elements).update(step.outputs)
        while queue and len(chain) < _LONGEST_CHAIN and len(put_off) < _MOST_PUT_OFF:
            step, kind = queue[0]
            fits, waits = kind is not None and kind.matches(own), not late.isdisjoint(step.inputs)
            if fits and not waits:
                chain.append(step)
                (late if step.instruction.primitive.name == "reduce_sum" else elements).update(step.outputs)
            elif fits or not elements.isdisjoint(step.inputs):
                break
            elif waits or kind is not None:
                put_off.append((step, kind))
                late.update(step.outputs)
            else:
                yield step
            queue.popleft()
        queue.extendleft(reversed(put_off))
        yield from [chain] if _elements(own.shape) >= chains.least_size(chain) else chain
