"""Walks a routine, calling a NumPy rule for each primitive and JAX for those without one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import jax
import numpy as np

from ... import place
from ...base import settings
from ...ir.routine import Instruction, Routine

Form: TypeAlias = Callable[..., Any]
# A rule sees an instruction once and returns the function that runs it, or None to leave it to JAX.
Rule: TypeAlias = Callable[[Instruction], Form | None]
RULES: dict[str, Rule] = {}


def rule(*names: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, function))
        return function

    return register


def is_narrow_float(dtype: np.dtype) -> bool:
    """Whether NumPy should compute this dtype in float32, for speed and for accurate sums."""
    return dtype.kind not in "biu" and dtype.itemsize < 4


def through_jax(instruction: Instruction) -> Form:
    def run(*operands: Any) -> Any:
        if settings.forked:
            raise RuntimeError(
                f"The JAX primitive `{instruction.primitive.name}` needs XLA, which cannot run in a forked "
                "process such as a DataLoader worker. Use Paddle's ops or NumPy there, or num_workers=0."
            )
        with jax.enable_x64(True), jax.default_device(place.current_device()):
            results = instruction.primitive.bind(*operands, **instruction.params)
        # Random keys have no NumPy form; only primitives without a rule consume them.
        return jax.tree.map(lambda each: np.asarray(each) if isinstance(each.dtype, np.dtype) else each, results)

    return run


def _form(instruction: Instruction) -> Form:
    if instruction.host_form is None:
        found = RULES.get(instruction.primitive.name)
        plain = all(isinstance(aval.dtype, np.dtype) for aval in instruction.operands + instruction.results)
        instruction.host_form = (found(instruction) if found and plain else None) or through_jax(instruction)
    return instruction.host_form


class Interpreter:
    """A routine prepared for NumPy. Temporaries are dropped after their last use."""

    def __init__(self, routine: Routine) -> None:
        self._inputs, self._outputs, self._constants = routine.inputs, routine.outputs, routine.constants
        self._steps = []
        later = set(routine.outputs)
        for instruction, inputs, outputs in reversed(routine.steps):
            dead = set(inputs) - later
            later |= dead
            target = outputs if instruction.primitive.multiple_results else outputs[0]
            self._steps.append((_form(instruction), inputs, target, dead))
        self._steps.reverse()

    def __call__(self, arguments: Sequence[Any]) -> list[Any]:
        variables: dict[Any, Any] = self._constants.copy()
        variables.update(zip(self._inputs, arguments))
        read = variables.__getitem__
        for function, inputs, target, dead in self._steps:
            if type(target) is int:
                variables[target] = function(*map(read, inputs))
            else:
                variables.update(zip(target, function(*map(read, inputs))))  # type: ignore[arg-type]
            for variable in dead:
                del variables[variable]
        return [variables[variable] for variable in self._outputs]
