"""Spells out convolutions, pooling and stft in the forms that suit their sizes on XLA's CPU back end.

Until then each is one step, which is quick to trace, holds for any size, and has a NumPy rule of its own.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Hashable
from typing import Any

from jax.extend.core import Primitive

import pallas_kernels

from .. import place
from ..ir.routine import TWINS, Instruction, Routine, from_jaxpr, twin_jaxpr


def awaits_layout(instruction: Instruction) -> bool:
    """Whether a kernel's twin is best chosen later, once the layout of its operand is known."""
    params = instruction.params
    return instruction.primitive.name == "max_pool" and not (params["with_indices"] or params["with_taps"])


@functools.lru_cache(maxsize=256)
def _twin(
    primitive: Primitive, operands: tuple[Any, ...], params: tuple[tuple[str, Hashable], ...], scope: str
) -> Routine:
    return expanded(from_jaxpr(twin_jaxpr(primitive, operands, dict(params)), scope))


def _has_twin(instruction: Instruction) -> bool:
    primitive = instruction.primitive
    return primitive in TWINS or (primitive in pallas_kernels.TWINS and not awaits_layout(instruction))


def expanded(routine: Routine) -> Routine:
    """`routine`, with the steps of each twin in the place of its primitive."""
    if not place.traits().tuned_forms or not any(_has_twin(step.instruction) for step in routine.steps):
        return routine
    copy = dataclasses.replace(routine, steps=[], constants=routine.constants.copy())
    renamed: dict[int, int] = {}
    for step in routine.steps:
        instruction, inputs = step.instruction, tuple(renamed.get(each, each) for each in step.inputs)
        if _has_twin(instruction):
            params = tuple(instruction.params.items())
            twin = _twin(instruction.primitive, tuple(instruction.operands), params, instruction.scope)
            renamed.update(zip(step.outputs, copy.append(twin, inputs)))
        else:
            copy.steps.append(step._replace(inputs=inputs))
    copy.outputs = [renamed.get(each, each) for each in routine.outputs]
    copy.steps = copy.needed(copy.outputs)[0]
    return copy
