"""On a mesh, adds up the gradients that are products before anything else happens to them.

Each device holds a term of such a product. XLA reduces a plain sum of them in one transfer, as for the input of
queries, keys and values. With a reshape or a guard of `exact.py` in between, each product takes a transfer.
"""

from __future__ import annotations

import dataclasses
from typing import Any

from ..ir.routine import PULLBACK, Instruction, Routine, Step, traced

_LINEAR = frozenset(["add", "add_any", "convert_element_type"])


def _reshaped(x: Any, like: Any) -> Any:
    return x.reshape(like.shape)


def joined(routine: Routine) -> Routine:
    result = dataclasses.replace(routine, steps=[], constants=routine.constants.copy())
    # For each product or sum of them: its variable and its type before any reshape.
    sources: dict[int, tuple[int, Any]] = {}
    for step in routine.steps:
        instruction, name = step.instruction, step.instruction.primitive.name
        found = [sources[each] for each in step.inputs if each in sources]
        shapes = {(own.shape, kind.shape) for own, (_, kind) in zip(instruction.operands, found)}
        is_of_products = len(found) == len(step.inputs) and len(shapes) == 1
        if is_of_products and name in _LINEAR:
            (inputs, kinds), (wanted,) = zip(*found), instruction.results
            kind = wanted.update(shape=kinds[0].shape)
            (total,) = step.outputs if kind.shape == wanted.shape else result.new_variables(1)
            early = Instruction(instruction.primitive, instruction.params, list(kinds), [kind], PULLBACK)
            result.steps.append(Step(early, inputs, (total,)))
            if kind.shape != wanted.shape:
                result.append(traced(_reshaped, kind, wanted), [total, total], step.outputs)
            sources[step.outputs[0]] = total, kind
            continue
        if name == "dot_general" and instruction.scope == PULLBACK:
            sources[step.outputs[0]] = step.outputs[0], instruction.results[0]
        elif is_of_products and name == "reshape" and instruction.params["dimensions"] is None:
            sources[step.outputs[0]] = found[0]
        result.steps.append(step)
    return result
