"""A routine with its sizes left blank: each is a formula of the numbers that a kernel keeps beside it."""

from __future__ import annotations

import dataclasses
import enum
import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any, TypeAlias

import jax
import numpy as np
from jax.extend.core import Primitive

from . import cost, dim
from .cost import Cost
from .dim import Dim
from .routine import Body, Instruction, Routine, Step, from_jaxpr

Numbers: TypeAlias = tuple[int, ...]
# Where among the numbers each symbol's value is.
Positions: TypeAlias = Mapping[Dim, int]
Filler: TypeAlias = Callable[[Numbers], Any]

_SIZELESS = (
    bool, int, float, complex, str, bytes, type(None), type, enum.Enum, np.dtype, np.generic, Primitive, frozenset,
)  # fmt: skip
# NumPy's rules for these reach the programs in their parameters only through `from_jaxpr`.
_NESTING = frozenset({"scan", "while", "cond", "remat2", "custom_linear_solve"})
_aval = functools.lru_cache(maxsize=4096)(jax.core.ShapedArray)


class Unfillable(Exception):
    """A parameter may hold sizes that cannot be reached."""


def filler(thing: Any, positions: Positions) -> Filler | None:
    """A function that gives `thing` with numbers for its sizes, or None if it has no symbols."""
    if isinstance(thing, _SIZELESS) or (isinstance(thing, np.ndarray) and thing.dtype != object):
        return None
    if isinstance(thing, FunctionType) and not thing.__closure__:
        return None
    if isinstance(thing, Dim):
        return dim.formula(thing, positions)
    if isinstance(thing, tuple | list):
        if type(thing) is tuple and len(thing) > 1 and all(type(each) is Dim and each.name for each in thing):
            return operator.itemgetter(*(positions[each] for each in thing))
        return _of_parts(getattr(thing, "_make", type(thing)), thing, positions)
    if isinstance(thing, jax.core.ShapedArray):
        shape, dtype = filler(thing.shape, positions), thing.dtype
        return shape and (lambda numbers: _aval(shape(numbers), dtype))
    if isinstance(thing, dict):
        return _of_parts(lambda values: dict(zip(thing, values)), list(thing.values()), positions)
    if hasattr(thing, "eqns"):
        return _of_program(thing, positions)
    if dataclasses.is_dataclass(thing):
        kind: Any = type(thing)
        fields = [getattr(thing, each.name) for each in dataclasses.fields(thing)]
        return _of_parts(lambda values: kind(*values), fields, positions)
    is_from_jax = type(thing).__module__.partition(".")[0] in ("jax", "jaxlib")
    if is_from_jax and not callable(thing) and not hasattr(thing, "in_avals") and not hasattr(thing, "shape"):
        return None  # a sharding, a layout, a tree
    raise Unfillable(type(thing).__name__)


def _of_parts(join: Callable[[list[Any]], Any], parts: Sequence[Any], positions: Positions) -> Filler | None:
    fixed = list(parts)
    blanks = [(i, fill) for i, part in enumerate(fixed) if (fill := filler(part, positions))]

    def filled(numbers: Numbers) -> Any:
        values = fixed.copy()
        for i, fill in blanks:
            values[i] = fill(numbers)
        return join(values)

    return filled if blanks else None


def _of_program(program: Any, positions: Positions) -> Filler | None:
    """JAX cannot put sizes into a jaxpr without a trace, so a `Body` takes its place."""
    jaxpr, body = getattr(program, "jaxpr", program), Blank(from_jaxpr(program), positions)
    kinds = [[each.aval for each in side] for side in (jaxpr.invars, jaxpr.outvars)]
    fill = filler(kinds, positions)
    if fill is None and not body.is_general:
        return None
    return lambda numbers: Body(functools.partial(body.fill, numbers), *(fill(numbers) if fill else kinds))


def _of_instruction(old: Instruction, params: Filler | None, positions: Positions) -> Filler | None:
    if params is not None and holds_a_program(old.params):
        is_plain = all(isinstance(each.dtype, np.dtype) for each in (*old.operands, *old.results))
        if not is_plain or old.primitive.name not in _NESTING:
            raise Unfillable(old.primitive.name)
    operands, results = filler(old.operands, positions), filler(old.results, positions)
    if not (params or operands or results):
        return None
    return lambda numbers: Instruction(
        old.primitive,
        params(numbers) if params else old.params,
        operands(numbers) if operands else old.operands,
        results(numbers) if results else old.results,
        old.scope,
    )


def holds_a_program(params: Mapping[str, Any]) -> bool:
    nested = (each for param in params.values() for each in (param if isinstance(param, tuple) else [param]))
    return any(hasattr(each, "eqns") for each in nested)


class Blank:
    """A routine that NumPy can run once it has numbers. One without symbols needs none."""

    def __init__(self, routine: Routine, positions: Positions | None = None) -> None:
        self.routine, self.positions = routine.cut(routine.inputs, routine.outputs), positions or {}
        self.fillers: dict[Instruction, Filler] = {}
        # The instructions that have symbols in their parameters.
        self.sized_params: list[Instruction] = []
        for instruction, _, _ in self.routine.steps if positions else ():
            if params := filler(instruction.params, self.positions):
                self.sized_params.append(instruction)
            if fill := _of_instruction(instruction, params, self.positions):
                self.fillers[instruction] = fill
        self.is_general = bool(self.fillers)
        # What a back end has made of it for all sizes.
        self.prepared: Any = None

    def fill(self, numbers: Numbers) -> Routine:
        general = self.routine
        if not self.is_general:
            return general
        filled = Routine(general.inputs, general.outputs, [], general.constants.copy(), general.size)
        for step in general.steps:
            fill = self.fillers.get(step.instruction)
            new = step.instruction if fill is None else fill(numbers)
            if new.primitive is dim.size_p:
                filled.constants[step.outputs[0]] = np.asarray(new.params["size"], new.results[0].dtype)
            else:
                filled.steps.append(Step(new, step.inputs, step.outputs))
        return filled

    @functools.cached_property
    def ignored(self) -> list[int]:
        """The positions of the inputs on which nothing depends."""
        used = self.routine.needed(self.routine.outputs)[1]
        return [i for i, each in enumerate(self.routine.inputs) if each not in used]

    @functools.cached_property
    def cost(self) -> Callable[[Numbers], Cost]:
        general = cost.of_routine(self.routine)
        return (self.positions and filler(general, self.positions)) or (lambda _: general)


class BlankHalves:
    """`kernel.Halves`, as blanks."""

    def __init__(self, halves: Any, outputs: int, positions: Positions | None = None) -> None:
        self.forward, self.backward = Blank(halves.forward, positions), Blank(halves.backward, positions)
        self.reads_inputs, self.reads_outputs = halves.reads_inputs, halves.reads_outputs
        self.saved = len(halves.forward.outputs) - outputs

    @functools.cached_property
    def residuals(self) -> Blank:
        """The part of `forward` that `backward` needs."""
        whole, positions = self.forward.routine, self.forward.positions
        return Blank(
            dataclasses.replace(whole, outputs=whole.outputs[len(whole.outputs) - self.saved :]), positions
        )
