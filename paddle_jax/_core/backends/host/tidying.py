"""Takes out the steps that cost NumPy a call and compute nothing. About half of what JAX traces is such."""

from __future__ import annotations

import dataclasses
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from jax import lax

from ...ir.routine import Instruction, Routine, Step
from ...ir.value import quietly
from .chains import same_shape
from .rules import ELEMENTWISE, form_of, identity, is_fixed, is_plain

_FOLDED_ELEMENTS = 64
_RESHAPES = frozenset({"broadcast_in_dim", "reshape", "squeeze", "reduce_sum"})


def _is_one(size: Any) -> bool:
    return type(size) is int and size == 1


def _without_ones(shape: Sequence[Any]) -> list[Any]:
    return [size for size in shape if not _is_one(size)]


def _only_moves_ones(instruction: Instruction) -> bool:
    """Whether it does no more than to add and drop axes of one element."""
    if instruction.primitive.name not in _RESHAPES or (
        instruction.params.get("dimensions") and (instruction.primitive.name == "reshape")
    ):
        return False
    before, after = instruction.operands[0], instruction.results[0]
    return before.dtype == after.dtype and same_shape(_without_ones(before.shape), _without_ones(after.shape))


def _moving_ones(before: Any, after: Any) -> Instruction:
    """A reshape that needs no sizes."""
    index: list[Any] = []
    axes = iter(before.shape)
    for size in after.shape:
        while not _is_one(size) and _is_one(next(axes)):
            index.append(0)
        index.append(None if _is_one(size) else slice(None))
    instruction = Instruction(lax.reshape_p, {"dimensions": None}, [before], [after])
    is_known = is_fixed(after.shape)
    instruction.host_form = (
        operator.methodcaller("reshape", after.shape)
        if is_known
        else operator.itemgetter((*index, *(0 for _ in axes)))
    )
    return instruction


def _unspread(step: Step, sources: dict[int, tuple[int, Any]]) -> Step:
    """An elementwise step on what its operands were broadcast from, so long as one has the result's shape."""
    old, whole = step.instruction, step.instruction.results[0].shape
    given = list(zip(step.inputs, old.operands))
    found = [sources.get(variable) or (variable, kind) for variable, kind in given]
    if not any(same_shape(kind.shape, whole) for _, kind in found):
        kept = next((i for i, (_, kind) in enumerate(given) if same_shape(kind.shape, whole)), None)
        if kept is None:
            return step
        found[kept] = given[kept]
    inputs, kinds = zip(*found)
    instruction = Instruction(old.primitive, old.params, list(kinds), old.results)
    instruction.host_form = form_of(old)
    return Step(instruction, inputs, step.outputs)


def _whole_power(step: Step, constants: dict[int, Any]) -> Step:
    """Powers of 1 and 2 are rounded alike however they are taken."""
    old, exponent = step.instruction, constants.get(step.inputs[1])
    if exponent is None or exponent.ndim or old.results[0].dtype.kind != "f" or exponent.item() not in (1, 2):
        return step
    instruction = Instruction(lax.integer_pow_p, {"y": int(exponent)}, old.operands[:1], old.results)
    return Step(instruction, step.inputs[:1], step.outputs)


def tidied(routine: Routine) -> Routine:
    same: dict[int, int] = {}
    # What a variable is with other axes of one element, and what it was broadcast from; each with its type.
    reshaped: dict[int, tuple[int, Any]] = {}
    sources: dict[int, tuple[int, Any]] = {}
    constants, steps = routine.constants.copy(), []
    for instruction, inputs, outputs in routine.steps:
        step = Step(instruction, tuple(map(same.get, inputs, inputs)), outputs)
        name = instruction.primitive.name
        if (name not in ELEMENTWISE and name not in _RESHAPES) or not is_plain(instruction):
            steps.append(step)
            continue
        (output,), (result,), first = outputs, instruction.results, (step.inputs[0], instruction.operands[0])
        if name in ELEMENTWISE:
            if form_of(instruction) is identity:
                same[output] = first[0]
                continue
            if not sources.keys().isdisjoint(step.inputs):
                step = _unspread(step, sources)
            if name == "pow":
                step = _whole_power(step, constants)
        elif _only_moves_ones(instruction):
            origin, kind = reshaped[output] = reshaped.get(first[0], first)
            if same_shape(kind.shape, result.shape):
                same[output] = origin
                continue
            step = Step(_moving_ones(kind, result), (origin,), outputs)
        if name == "broadcast_in_dim" and first[1].ndim in (0, result.ndim):
            sources[output] = sources.get(first[0], first)
        is_small = is_fixed(result.shape) and math.prod(result.shape) <= _FOLDED_ELEMENTS
        if is_small and all(each in constants for each in step.inputs):
            constants[output] = np.asarray(quietly(form_of(step.instruction), *map(constants.get, step.inputs)))
        else:
            steps.append(step)
    outputs = tuple(map(same.get, routine.outputs, routine.outputs))
    return dataclasses.replace(routine, steps=steps, constants=constants).cut(routine.inputs, outputs)
