"""Walks a routine, calling a NumPy rule for each primitive and JAX for those without one."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import jax
import numpy as np

from ... import dtypes, place
from ...base import settings
from ...ir.routine import Instruction, Routine, Step
from . import chains

Form: TypeAlias = Callable[..., Any]
# A rule sees an instruction once and returns the function that runs it, or None to leave it to JAX.
Rule: TypeAlias = Callable[[Instruction], Form | None]
RULES: dict[str, Rule] = {}
# The primitives whose forms take all sizes from their operands, so that one serves any of that rank and dtype.
ANY_SIZE: set[str] = set()
_ELEMENTWISE: set[str] = set()

_LARGE = 1 << 14
# A chain keeps all its inputs until it ends.
_LONGEST_CHAIN = 48
_FEWEST_TERMS = 32


def rule(*names: str, any_size: bool = False, elementwise: bool = False) -> Callable[[Rule], Rule]:
    """An `elementwise` rule's form broadcasts its operands, and may be given any part of them."""

    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, function))
        ANY_SIZE.update(names if any_size or elementwise else ())
        _ELEMENTWISE.update(names if elementwise else ())
        return function

    return register


def identity(x: Any) -> Any:
    return x


def is_narrow_float(dtype: np.dtype) -> bool:
    """Whether NumPy should compute this dtype in float32, for speed and for accurate sums."""
    return dtype.kind not in "biu" and dtype.itemsize < 4


def widened(x: Any) -> Any:
    return x.astype(np.float32) if is_narrow_float(x.dtype) else x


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


def _is_plain(instruction: Instruction) -> bool:
    return all(isinstance(aval.dtype, np.dtype) for aval in instruction.operands + instruction.results)


def form_of(instruction: Instruction) -> Form:
    if instruction.host_form is None:
        found = RULES.get(instruction.primitive.name)
        form = found(instruction) if found and _is_plain(instruction) else None
        instruction.host_form = form or through_jax(instruction)
    return instruction.host_form


def _is_fixed(shape: Sequence[Any]) -> bool:
    return all(type(size) is int for size in shape)


def _elements(shape: Sequence[Any]) -> int:
    """A size that is not known counts as large."""
    return math.prod([size if type(size) is int else chains.WORTHWHILE for size in shape])


def _can_be_chained(instruction: Instruction) -> bool:
    name = instruction.primitive.name
    if name in _ELEMENTWISE:
        return _elements(instruction.results[0].shape) >= _LARGE and _is_plain(instruction)
    if name != "reduce_sum" or instruction.results[0].dtype not in (dtypes.FLOAT32, dtypes.FLOAT64):
        return False
    terms, sums = (_elements(each.shape) for each in (instruction.operands[0], instruction.results[0]))
    return terms >= max(_LARGE, _FEWEST_TERMS * sums)


def _grouped(steps: Sequence[Step]) -> Iterator[Step | list[Step]]:
    """The steps in an order that can run, with those of each chain in a list.

    A step that needs nothing of the chain that is being gathered goes before it, and one that needs only its
    sums goes after it.
    """
    chain: list[Step] = []
    after: list[Step] = []
    elements: set[int] = set()
    late: set[int] = set()

    def close() -> Iterator[Step | list[Step]]:
        is_worthwhile = chain and len(chain) * _elements(chains.shape_of(chain[0])) >= chains.WORTHWHILE
        yield from [chain.copy()] if is_worthwhile else chain
        yield from after
        for each in (chain, after, elements, late):
            each.clear()

    for step in steps:
        instruction, inputs, outputs = step
        follows, waits = chain and not elements.isdisjoint(inputs), late and not late.isdisjoint(inputs)
        if _can_be_chained(instruction) and (follows or form_of(instruction) is not identity):
            if chain and (
                waits
                or len(chain) == _LONGEST_CHAIN
                or not chains.same_shape(chains.shape_of(step), chains.shape_of(chain[0]))
            ):
                yield from close()
            chain.append(step)
            (late if instruction.primitive.name == "reduce_sum" else elements).update(outputs)
        elif follows:
            yield from close()
            yield step
        elif waits:
            after.append(step)
            late.update(outputs)
        else:
            yield step
    yield from close()


def needs_sizes(instruction: Instruction) -> bool:
    name = instruction.primitive.name
    if name in ANY_SIZE:
        return False
    return name == "size" or not all(_is_fixed(each.shape) for each in instruction.operands + instruction.results)


def overwriting(write: Form) -> Form:
    """The form of `write`, which changes its first operand and returns it. That is a copy, unless it dies here."""

    def form(x: Any, *others: Any) -> Any:
        return write(np.array(x), *others)

    form.in_place = write  # type: ignore[attr-defined]
    return form


def _taken(variables: dict[int, Any], variable: int) -> tuple[Any, int]:
    x = variables.pop(variable)
    return x, sys.getrefcount(x)


_UNSHARED = _taken({0: np.empty(0)}, 0)[1]


def _write(form: Any, variables: dict[int, Any], inputs: Sequence[int]) -> Any:
    """Apply an `overwriting` form, whose first operand no later step reads. A view of it counts as a reference."""
    x, references = _taken(variables, inputs[0])
    variables[inputs[0]] = x
    is_own = references == _UNSHARED and type(x) is np.ndarray and x.base is None and x.flags.writeable
    return (form.in_place if is_own else form)(x, *[variables[each] for each in inputs[1:]])


class Interpreter:
    """A routine prepared for NumPy. Temporaries are dropped after their last use.

    The routine may have sizes that are not known. Each call then says how to make an instruction `concrete`.
    """

    def __init__(self, routine: Routine) -> None:
        self._inputs, self._outputs, self._constants = routine.inputs, routine.outputs, routine.constants
        # Each has a form, or else an instruction that needs more care than a call of its form.
        self._steps: list[tuple[Any, tuple[int, ...], Any, set[int]]] = []
        later = set(routine.outputs)
        for each in reversed(list(_grouped(routine.steps))):
            form: Any
            target: Any
            if isinstance(each, list):
                form = chains.Chain(each, [form_of(step.instruction) for step in each], later)
                inputs, target = form.inputs, form.outputs
            else:
                instruction, inputs, outputs = each
                form = instruction.host_form or (instruction if needs_sizes(instruction) else form_of(instruction))
                form = instruction if hasattr(form, "in_place") else form
                target = outputs if instruction.primitive.multiple_results else outputs[0]
            dead = set(inputs) - later
            later |= dead
            self._steps.append((form, inputs, target, dead))
        self._steps.reverse()

    def __call__(
        self, arguments: Iterable[Any], concrete: Callable[[Instruction], Instruction] = identity
    ) -> list[Any]:
        variables: dict[Any, Any] = self._constants.copy()
        variables.update(zip(self._inputs, arguments))
        read = variables.__getitem__
        for form, inputs, target, dead in self._steps:
            if type(form) is Instruction:
                form = form.host_form or form_of(concrete(form))
                if hasattr(form, "in_place") and inputs[0] in dead and inputs[0] not in inputs[1:]:
                    form, inputs = functools.partial(_write, form, variables, inputs), ()
            if type(target) is int:
                variables[target] = form(*map(read, inputs))
            else:
                variables.update(zip(target, form(*map(read, inputs))))
            for variable in dead:
                del variables[variable]
        return [variables[variable] for variable in self._outputs]
