"""Writes a routine out as a Python function, with a line for each call of a NumPy rule."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable, Sequence
from types import CodeType
from typing import Any

import numpy as np

from ...ir.routine import Instruction, Routine, Step
from . import chains
from .grouping import grouped
from .rules import WRITES, Form, form_of, is_fixed, needs_sizes
from .tidying import tidied

# The code of a routine this short is kept, for the same with other sizes.
_SHORT_LINES = 200


def _references_of_a_local() -> int:
    x = np.empty(0)
    return sys.getrefcount(x)


_UNSHARED = _references_of_a_local()


def _writer(form: Any, references: int, x: Any) -> Any:
    """What to call for a form whose first operand no later step reads. A view of `x` counts as a reference."""
    is_own = references == _UNSHARED and type(x) is np.ndarray and x.base is None and x.flags.writeable
    return getattr(form, "in_place", form) if is_own else form


@functools.lru_cache(maxsize=512)
def _code(source: str) -> CodeType:
    return compile(source, f"{__file__}:routine", "exec")


class Interpreter:
    """A routine prepared for NumPy. Temporaries are dropped after their last use.

    `run(forms, arguments)` empties the list of arguments, so that a write can reuse one that dies there.
    The routine may have sizes that are not known; `forms` are then those of the `sized` instructions.
    """

    def __init__(self, routine: Routine) -> None:
        routine = tidied(routine)
        self.sized: list[Instruction] = []
        self.chains: list[chains.Chain] = []
        self._scope: dict[str, Any] = {f"v{variable}": each for variable, each in routine.constants.items()}
        self._scope |= {"writer": _writer, "references": sys.getrefcount}
        lines, later = [f"return [{_names(routine.outputs)}]"], {*routine.outputs, *routine.constants}
        for each in reversed(list(grouped(routine.steps))):
            if isinstance(each, list):
                chain = chains.Chain(each, [form_of(step.instruction) for step in each], later)
                inputs, own = chain.inputs, self._of_chain(chain, each)
            else:
                inputs, own = each.inputs, [self._of_step(each, later)]
            if dead := set(inputs) - later:
                lines.append(f"del {_names(sorted(dead))}")
                later |= dead
            lines += reversed(own)
        lines += ["arguments.clear()", f"[{_names(routine.inputs)}] = arguments", "def run(forms, arguments):"]
        exec((_code if len(lines) < _SHORT_LINES else _code.__wrapped__)("\n ".join(reversed(lines))), self._scope)
        self.run: Callable[[Sequence[Form], list[Any]], list[Any]] = self._scope.pop("run")

    def __call__(self, arguments: Iterable[Any]) -> list[Any]:
        return self.run((), list(arguments))

    def _named(self, form: Form) -> str:
        self._scope[name := f"f{len(self._scope)}"] = form
        return name

    def _of_step(self, step: Step, later: set[int] | None = None) -> str:
        instruction, inputs, outputs = step
        if instruction.host_form is None and needs_sizes(instruction):
            form = f"forms[{len(self.sized)}]"
            self.sized.append(instruction)
        else:
            form = self._named(form_of(instruction))
        if instruction.primitive.name in WRITES and later is not None and inputs[0] not in inputs[1:]:
            form = form if inputs[0] in later else f"writer({form}, references(v{inputs[0]}), v{inputs[0]})"
        target = f"[{_names(outputs)}]" if instruction.primitive.multiple_results else _names(outputs)
        return f"{target} = {form}({_names(inputs)})"

    def _of_chain(self, chain: chains.Chain, steps: Sequence[Step]) -> list[str]:
        """Where the sizes are not known, they may well be too small for a chain."""
        self.chains.append(chain)
        whole = f"[{_names(chain.outputs)}] = {self._named(chain)}({_names(chain.inputs)})"
        if chain.full is None or is_fixed(chains.shape_of(steps[0])):
            return [whole]
        test = f"if v{chain.inputs[chain.full]}.size < {chains.least_size(steps)}: "
        return [test + "; ".join(map(self._of_step, steps)), f"else: {whole}"]


def _names(variables: Iterable[int]) -> str:
    return ", ".join([f"v{each}" for each in variables])
