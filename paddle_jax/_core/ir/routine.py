"""Routines: flat lists of JAX primitives, which both executors run and which splice together cheaply."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.extend.core import Literal, Primitive

import pallas_kernels

# Derivatives are taken before a jaxpr becomes a routine, so these are plain calls by then.
_CALLS = frozenset({"jit", "closed_call", "custom_jvp_call", "custom_vjp_call"})
_REWRITABLE = "rewritable_"
PULLBACK = "pullback"
# Our own primitives, each with the function that spells it out for XLA; see `passes/twins.py`.
TWINS: dict[Primitive, Callable[..., Any]] = {}


@contextlib.contextmanager
def rewritable(scope: str) -> Iterator[None]:
    """A context, or a decorator, for code whose arithmetic XLA may contract and regroup; see `exact.py`.

    It is for kernels that promise no particular rounding. The mark survives JAX's transformations.
    """
    with jax.named_scope(_REWRITABLE + scope):
        yield


def _scope(equation: Any) -> str:
    """The outermost `rewritable` scope that an equation was traced in, or ""."""
    _, found, rest = str(equation.source_info.name_stack).partition(_REWRITABLE)
    return found and rest.partition("/")[0].rstrip(")")


class Instruction:
    """A primitive with its parameters and the abstract values that go in and come out."""

    __slots__ = ("host_form", "operands", "params", "primitive", "results", "scope")

    def __init__(
        self, primitive: Primitive, params: dict[str, Any], operands: list, results: list, scope: str = ""
    ) -> None:
        self.primitive, self.params, self.operands, self.results = primitive, params, operands, results
        self.scope = scope
        self.host_form: Callable[..., Any] | None = None


class Step(NamedTuple):
    instruction: Instruction
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


@dataclass
class Routine:
    """Steps over numbered variables. Each variable is an input, a constant, or set by one step."""

    inputs: Sequence[int] = ()
    outputs: Sequence[int] = ()
    steps: list[Step] = field(default_factory=list)
    constants: dict[int, np.ndarray] = field(default_factory=dict)
    size: int = 0

    def new_variables(self, count: int) -> range:
        self.size += count
        return range(self.size - count, self.size)

    def append(self, other: Routine, arguments: Sequence[int], results: Sequence[int] = ()) -> list[int]:
        """Add the steps of `other`, applied to `arguments`, and return the variables of its results.

        Those are new, or else `results`, each of which a step of `other` must set.
        """
        renamed = list(self.new_variables(other.size))
        for own, argument in zip(other.inputs, arguments):
            renamed[own] = argument
        for own, result in zip(other.outputs, results):
            renamed[own] = result
        for own, constant in other.constants.items():
            self.constants[renamed[own]] = constant
        rename = renamed.__getitem__
        self.steps += [
            Step(instruction, tuple(map(rename, inputs)), tuple(map(rename, outputs)))
            for instruction, inputs, outputs in other.steps
        ]
        return [renamed[own] for own in other.outputs]

    def needed(self, outputs: Iterable[int], given: Iterable[int] = ()) -> tuple[list[Step], set[int]]:
        """The steps and variables that `outputs` depend on, looking no further back than `given`."""
        variables, known, steps = set(outputs), set(given), []
        for step in reversed(self.steps):
            if not variables.isdisjoint(step.outputs) and not (
                known and variables.intersection(step.outputs) <= known
            ):
                variables.update(step.inputs)
                steps.append(step)
        return steps[::-1], variables

    def cut(self, inputs: Sequence[int], outputs: Sequence[int]) -> Routine:
        """The part of this routine that computes `outputs` from `inputs`."""
        steps, variables = self.needed(outputs, inputs)
        constants = {own: constant for own, constant in self.constants.items() if own in variables}
        return Routine(inputs, outputs, steps, constants, self.size)

    def _constant(self, constant: Any, aval: Any) -> int:
        (variable,) = self.new_variables(1)
        self.constants[variable] = np.asarray(getattr(constant, "val", constant), aval.dtype)
        return variable

    def _splice(self, closed: Any, arguments: Sequence[int], outer: str) -> list[int]:
        jaxpr = getattr(closed, "jaxpr", closed)
        names = dict(zip(jaxpr.invars, arguments))
        for var, constant in zip(jaxpr.constvars, getattr(closed, "consts", ())):
            names[var] = self._constant(constant, var.aval)

        def variables(atoms: Iterable[Any]) -> list[int]:
            return [self._constant(a.val, a.aval) if isinstance(a, Literal) else names[a] for a in atoms]

        for equation in jaxpr.eqns:
            inputs, body, scope = variables(equation.invars), _body(equation), outer or _scope(equation)
            outputs: Sequence[int]
            if body is not None:
                outputs = self._splice(body, inputs, scope)
            else:
                outputs = self.new_variables(len(equation.outvars))
                operands, results = [v.aval for v in equation.invars], [v.aval for v in equation.outvars]
                instruction = Instruction(equation.primitive, equation.params, operands, results, scope)
                self.steps.append(Step(instruction, tuple(inputs), tuple(outputs)))
            names.update(zip(equation.outvars, outputs))
        return variables(jaxpr.outvars)


def _body(equation: Any) -> Any:
    """The jaxpr that an equation stands for, or None for a true primitive."""
    if equation.primitive.name in _CALLS:
        return equation.params.get("call_jaxpr") or equation.params["jaxpr"]
    return None


def twin_jaxpr(primitive: Primitive, operands: Sequence[Any], params: dict[str, Any]) -> Any:
    twin = functools.partial(TWINS.get(primitive) or pallas_kernels.TWINS[primitive], **params)
    with jax.enable_x64(True):
        return jax.make_jaxpr(twin)(*(jax.ShapeDtypeStruct(each.shape, each.dtype) for each in operands))


class Body(NamedTuple):
    """Stands for the jaxpr of a loop or a branch, in an instruction whose sizes were filled in."""

    routine: Callable[[], Routine]
    in_avals: list[Any]
    out_avals: list[Any]


def from_jaxpr(closed: Any, scope: str = "") -> Routine:
    if isinstance(closed, Body):
        return closed.routine()
    routine = Routine()
    routine.inputs = routine.new_variables(len(getattr(closed, "jaxpr", closed).invars))
    routine.outputs = routine._splice(closed, routine.inputs, scope)
    return routine


@functools.lru_cache(maxsize=1024)
def traced(function: Callable[..., Any], *kinds: Any) -> Routine:
    """`function` for these abstract values. The routine is shared: only read it."""
    with jax.enable_x64(True):
        return from_jaxpr(jax.make_jaxpr(function)(*kinds))
