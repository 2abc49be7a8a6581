"""Kernels for ever-changing shapes, without a trace for each.

An op that keeps meeting new sizes is traced once more, with symbols for them. Filling sizes into that template
costs about a fiftieth of a trace. Whatever cannot be traced so is traced for each shape, as before.
"""

from __future__ import annotations

import collections
import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np

import pallas_kernels

from ..base.interrupts import is_intrusion
from . import assumptions
from . import kernel as kernels
from .kernel import Halves, Kernel, Pullback
from .routine import Instruction, Routine, Step
from .value import ArrayType

# Smaller sizes are left as they are: a bound on the symbols decides many comparisons.
_SMALLEST_SYMBOL = 8
# A size is changing once it has had this many values among an op's latest shapes.
_REMEMBERED, _DISTINCT = 16, 4
# Tracing with symbols is slower, so a pattern of sizes must first have come this often.
_PATIENCE = 2
_MOST_FAMILIES = 512
_FUNCTIONS = {"__builtins__": {}, "floordiv": int.__floordiv__, "mod": int.__mod__, "max": max, "min": min}
# The fastest form of these depends on the sizes.
_TUNED = frozenset({"conv_general_dilated", *(each.name for each in pallas_kernels.TWINS)})


@functools.lru_cache(maxsize=1024)
def _formula(text: str) -> Any:
    """JAX prints a symbolic size as an expression in our own symbols, and has no public way to evaluate one."""
    return compile(text.replace("^", "**"), "<size>", "eval")


def _holds_a_program(step: Step) -> bool:
    name, params = step.instruction.primitive.name, step.instruction.params
    nested = (each for param in params.values() for each in (param if isinstance(param, tuple) else [param]))
    return not name.startswith("scatter") and any(hasattr(each, "eqns") for each in nested)


class Sizes:
    """The values of a template's symbols, for one kernel and its derivatives."""

    def __init__(self, values: dict[str, int]) -> None:
        self._values = values
        # By id; the template keeps those objects alive.
        self._known: dict[int, Any] = {}
        self._avals: dict[Any, Any] = {}

    def __call__(self, thing: Any) -> Any:
        if type(thing) is int:
            return thing
        if isinstance(thing, tuple | list):
            items = map(self, thing)
            return type(thing)(*items) if hasattr(thing, "_fields") else type(thing)(items)
        if not jax.export.is_symbolic_dim(thing):
            return thing
        if id(thing) not in self._known:
            self._known[id(thing)] = eval(_formula(str(thing)), _FUNCTIONS, self._values)
        return self._known[id(thing)]

    def satisfy(self, inequalities: assumptions.Inequalities) -> bool:
        try:
            return all(self(left) != self(right) for left, right in inequalities)
        except NameError:  # one of JAX's caches compared a symbol with another template's
            return False

    def _aval(self, aval: Any) -> Any:
        key = (self(aval.shape), aval.dtype)
        if key not in self._avals:
            self._avals[key] = jax.core.ShapedArray(*key)
        return self._avals[key]

    def routine(self, general: Routine) -> Routine:
        filled = Routine(general.inputs, general.outputs, [], general.constants.copy(), general.size)
        for step in general.steps:
            old = step.instruction
            if old.primitive.name == "dim_as_value":
                filled.constants[step.outputs[0]] = np.asarray(self(old.params["dim"]), old.results[0].dtype)
                continue
            params = {name: self(each) for name, each in old.params.items()}
            operands, results = list(map(self._aval, old.operands)), list(map(self._aval, old.results))
            new = Instruction(old.primitive, params, operands, results, old.scope)
            filled.steps.append(step._replace(instruction=new))
        return filled


def _can_be_filled(*routines: Routine) -> bool:
    steps = (step for routine in routines for step in routine.steps)
    return not any(step.instruction.primitive.name in _TUNED or _holds_a_program(step) for step in steps)


class _FilledKernel(Kernel):
    general: Kernel
    sizes: Sizes

    def _new_pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        pullback = _FilledPullback(self, wanted, given)
        pullback.general, pullback.sizes = self.general.pullback(wanted, given), self.sizes
        return pullback


class _FilledPullback(_FilledKernel, Pullback):
    general: Any

    @functools.cached_property
    def halves(self) -> Halves:
        general = self.general
        if not hasattr(general, "assumed"):
            try:
                halves, assumed = assumptions.noted(lambda: general.halves)
                general.assumed = assumed if _can_be_filled(*halves[:2]) else None
            except Exception as error:  # whatever it is, the real trace will raise it too, if it is an error
                if is_intrusion(error):
                    raise
                general.assumed = None
        if general.assumed is None or not self.sizes.satisfy(general.assumed):
            return self.traced_halves()
        forward, backward = map(self.sizes.routine, general.halves[:2])
        return general.halves._replace(forward=forward, backward=backward)  # type: ignore[no-any-return]


class _Template(NamedTuple):
    general: Kernel
    assumed: assumptions.Inequalities


class _Family:
    """One op with one set of attributes, ranks and dtypes."""

    def __init__(self) -> None:
        self.latest: collections.deque[list[int]] = collections.deque(maxlen=_REMEMBERED)
        self.requests: collections.Counter[Hashable] = collections.Counter()
        self.templates: dict[Hashable, _Template | None] = {}

    def pattern(self, sizes: list[int]) -> tuple[tuple[int | str, ...], dict[str, int]]:
        """The sizes with a symbol for each that keeps changing, and what the symbols stand for."""
        self.latest.append(sizes)
        changing = [len(set(each)) >= _DISTINCT for each in zip(*self.latest)]
        fixed = {size for size, changes in zip(sizes, changing) if not changes}
        symbols: dict[int, str] = {}
        for size in sizes:
            if size >= _SMALLEST_SYMBOL and size not in fixed:
                symbols.setdefault(size, f"s{len(symbols)}")
        return tuple(symbols.get(size, size) for size in sizes), {name: size for size, name in symbols.items()}


def _template(
    name: str, function: Callable[..., Any], types: Sequence[ArrayType], pattern: Sequence[Any]
) -> _Template | None:
    bounds = [
        f"{symbol} >= {_SMALLEST_SYMBOL}" for symbol in sorted({each for each in pattern if type(each) is str})
    ]
    sizes: Any = iter(jax.export.symbolic_shape(", ".join(map(str, pattern)), constraints=bounds))
    symbolic = [each._replace(shape=tuple(next(sizes) for _ in each.shape)) for each in types]
    try:
        template = _Template(*assumptions.noted(lambda: kernels.build(name, function, symbolic)))
    except Exception as error:  # the op needs to know a size
        if is_intrusion(error):
            raise
        return None
    return template if _can_be_filled(template.general.routine) else None


_families: dict[Any, Any] = {}
forget_all = _families.clear


def build(name: str, function: Callable[..., Any], types: Sequence[ArrayType], attributes: Any) -> Kernel:
    """`kernel.build`, from a template if possible. `attributes` is all but the shapes that decides `function`."""
    sizes = [size for each in types for size in each.shape]
    if not all(type(size) is int for size in sizes):
        return kernels.build(name, function, types)
    key = (attributes, *((len(shape), dtype, weak) for shape, dtype, weak in types))
    if key not in _families and len(_families) >= _MOST_FAMILIES:
        _families.pop(next(iter(_families.copy())), None)
    family = _families[key] = _families.pop(key, None) or _Family()  # the least recently used comes first
    pattern, values = family.pattern(sizes)
    if values and pattern not in family.templates:
        if len(family.requests) >= _MOST_FAMILIES:
            family.requests.clear()
        family.requests[pattern] += 1
        if family.requests[pattern] >= _PATIENCE and len(family.templates) < 2 * _REMEMBERED:
            family.templates[pattern] = _template(name, function, types, pattern)
    template, known = family.templates.get(pattern), Sizes(values)
    if template is None or not known.satisfy(template.assumed):
        return kernels.build(name, function, types)
    general = template.general
    filled = _FilledKernel(name, lambda *arrays: jax.tree.leaves(function(*arrays)), types)
    filled.general, filled.sizes, filled.tree = general, known, general.tree
    filled.routine = filled.sizes.routine(general.routine)
    filled.set_outputs([each._replace(shape=filled.sizes(each.shape)) for each in general.outputs])
    return filled
