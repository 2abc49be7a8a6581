"""Cuts a training step in two programs, so that its loss comes out before its updates.

Python, which has been waiting for the loss, then records the next step during this one's backward pass.
"""

from __future__ import annotations

from typing import NamedTuple

from ..ir import cost
from ..ir.routine import Routine
from .layout import is_cheap

# By `cost.py`; XLA takes about a fifth of this. A larger step loses by the cut.
_SMALL_STEP_SECONDS = 0.025
_MOST_FORWARD_SHARE = 0.7


class Cut(NamedTuple):
    first: Routine
    second: Routine
    # What the first hands to the second. Cheap steps are done in both instead.
    handed: list[int]


def _losses(routine: Routine, updates: int) -> list[int]:
    """The single numbers among the outputs, but for the first `updates`."""
    numbers = {
        v for step in routine.steps for v, aval in zip(step.outputs, step.instruction.results) if not aval.shape
    }
    return [
        each for each in routine.outputs[updates:] if each in numbers and each not in routine.outputs[:updates]
    ]


def loss_first(routine: Routine, updates: int) -> Cut | None:
    """`routine`, whose first outputs are `updates`, in two; or None if it is better left whole."""
    if cost.of_routine(routine).seconds > _SMALL_STEP_SECONDS:
        return None
    losses = _losses(routine, updates)
    forward = routine.needed(losses)[0]
    if not losses or len(forward) > _MOST_FORWARD_SHARE * len(routine.steps):
        return None
    others = [each for each in routine.outputs if each not in losses]
    dear = {each for step in forward if not is_cheap(step.instruction.primitive) for each in step.outputs}
    handed = sorted(dear & routine.needed(others, given=dear)[1])
    first = routine.cut(routine.inputs, [*losses, *handed])
    return Cut(first, routine.cut([*routine.inputs, *handed], others), handed)
