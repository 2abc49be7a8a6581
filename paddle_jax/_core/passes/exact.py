"""Keeps XLA from changing an answer: the pass that every routine goes through on its way to the compiler.

XLA and LLVM treat floats as real numbers. They fuse a product into a sum, divide by multiplying with a reciprocal,
cancel `log(exp(x))`, regroup constants, and skip the rounding between 16-bit ops. Each rewrite needs to see how an
operand was made. So this pass follows what they could see of each variable, and where a step would be rewritten,
it hides that behind a select, which stays inside the fused loop.

Every step is protected, unless it was traced under `routine.rewritable`.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from .. import dtypes, place
from ..ir.routine import PULLBACK, Instruction, Routine, Step, traced
from .layout import ELEMENTWISE, MOVES

# What the compiler may see in a variable, as bits.
_CONTRACTS = 1  # it ends in a product, or in a sum with a constant, which could merge into a sum
_REGROUPS = 2  # a product, quotient, power or mask, which could merge into a product, quotient or function
_NARROWED = 4  # a cast to fewer bits, which could cancel with a cast back
_UNROUNDED = 8  # a 16-bit result, which could be handed on in float32
_REPEATED = 16  # a broadcast or a constant
_CONSTANT = 32
_ZERO = 64  # a constant that may be zero
_UNIFORM = _REPEATED | _CONSTANT | _ZERO
_ANYTHING = 127


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SUMS = _names("add add_any sub")
_FACTORS = _names("mul div square integer_pow pow exp exp2 sqrt rsqrt logistic")
_COMPARISONS = _names("eq ne lt le gt ge is_finite")
_STEPWISE = _names("floor ceil round sign rem nextafter")
# These compute no new number, so the compiler sees through them.
_CHOICES = _names("abs neg max min clamp select_n copy stop_gradient")
_EXTREMES = _names("reduce_max reduce_min")
_TOTALS = _EXTREMES | _names("reduce_sum argmax argmin reduce_and reduce_or")
_PRODUCTS = _names("dot_general conv_general_dilated")
_TRANSPARENT = _CHOICES | MOVES
# A change in the last bit of an operand shows through these as it is.
_EXACT = _TRANSPARENT | _SUMS | _names("mul div square integer_pow convert_element_type")


def _sealed(x: Any) -> Any:
    """`x`, from a choice that no compiler takes apart."""
    return jnp.where(x != x, np.array(np.nan, x.dtype), x)


def _sealed_as_bits(x: Any) -> Any:
    """The same for 16 bits, whose rounding this forces anywhere. A GPU would store the bits beside the floats."""
    nan = np.array(np.nan, x.dtype)
    bits = jnp.where(x != x, nan.view(np.uint16), lax.bitcast_convert_type(x, np.uint16))
    return lax.bitcast_convert_type(bits, x.dtype)


def _varying_with(x: Any, other: Any) -> Any:
    """`x`, as no broadcast and no constant. It is NaN where `other` is, and so their sum or quotient anyway."""
    return jnp.where(other != other, np.array(np.nan, x.dtype), x)


def _stored(x: Any, other: Any) -> Any:
    """The same where `other` may be a broadcast too. It can cost a trip through memory."""
    return lax.optimization_barrier(jnp.broadcast_to(x, jnp.broadcast_shapes(x.shape, other.shape)))


def _in_double(function: Callable[..., Any], *operands: Any) -> Any:
    """A GPU's float32 quotients and roots are approximate. Those of float64, even by a reciprocal, round right."""
    wide = function(*(each.astype(dtypes.FLOAT64) for each in operands))
    return _sealed(wide).astype(dtypes.FLOAT32).astype(operands[0].dtype)


_quotient_in_double = functools.partial(_in_double, lax.div)
_root_in_double = functools.partial(_in_double, lax.sqrt)


def _reciprocal_root(x: Any) -> Any:
    wide = x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))
    return _reciprocal(lax.sqrt(wide)).astype(x.dtype)


def _reciprocal(x: Any) -> Any:
    return lax.div(np.ones((), x.dtype), x)


def _larger(x: Any, y: Any) -> Any:
    """The CPU's library for reductions takes in the arithmetic around them, and its maximum drops a NaN."""
    return jnp.where((x > y) | (x != x), x, y)


def _smaller(x: Any, y: Any) -> Any:
    return jnp.where((x < y) | (x != x), x, y)


@functools.cache
def _keeping_nan(axes: tuple[int, ...]) -> Callable[[Any, Any], Any]:
    """So does its reduction by the maximum. Its sum does not, and of magnitudes is NaN for no other reason."""

    def restored(extreme: Any, x: Any) -> Any:
        total = lax.reduce_sum(lax.abs(x), axes)
        return jnp.where(total != total, total, extreme)

    return restored


def _is_float(kind: Any) -> bool:
    return kind.dtype in dtypes.FLOATS


def _sees_last_bit(instruction: Instruction) -> bool:
    name = instruction.primitive.name
    if name == "convert_element_type":
        return not _is_float(instruction.results[0])
    return name in _COMPARISONS or name in _STEPWISE


def _protected(routine: Routine) -> list[bool]:
    """For each step, whether it must round as written.

    A rewritable one must if a floor, cast or comparison of its own scope sees it, or a root through a difference.
    """
    seen: set[tuple[int, str]] = set()
    rooted: set[tuple[int, str]] = set()
    found = []
    for instruction, inputs, outputs in reversed(routine.steps):
        name, scope = instruction.primitive.name, instruction.scope
        is_seen = is_rooted = False
        if scope:
            if name in _EXACT:
                is_rooted = any((each, scope) in rooted for each in outputs)
                is_seen = any((each, scope) in seen for each in outputs) or (is_rooted and name == "sub")
            is_seen = is_seen or _sees_last_bit(instruction)
            if is_seen or is_rooted or name in ("sqrt", "rsqrt"):
                floats = [each for each, kind in zip(inputs, instruction.operands) if _is_float(kind)]
                (seen if is_seen else rooted).update((each, scope) for each in floats)
        found.append(is_seen or not scope)
    return found[::-1]


def _harmful(instruction: Instruction) -> int:
    """What the compiler must not see in this step's operands."""
    name = instruction.primitive.name
    if name == "convert_element_type":
        return _NARROWED | _UNROUNDED
    if name in _TRANSPARENT:
        return 0
    if name in _SUMS:
        return _CONTRACTS | _UNROUNDED
    if name in _FACTORS or name in ("log", "log2"):
        return _REGROUPS | _UNROUNDED
    if name in _COMPARISONS or name in _STEPWISE or name in _TOTALS or name in _PRODUCTS:
        return _UNROUNDED
    return _CONTRACTS | _REGROUPS | _UNROUNDED  # it may be expanded into any arithmetic


def _visible(instruction: Instruction, operands: Sequence[int]) -> int:
    """What the compiler may see in this step's results, given what it sees in each operand."""
    name = instruction.primitive.name
    some = functools.reduce(int.__or__, operands, 0)
    if name == "iota":
        return _UNIFORM
    if not operands or not instruction.results:
        return _ANYTHING
    source, result = instruction.operands[0], instruction.results[0]
    if name in MOVES:
        return some | _REPEATED if name in ("broadcast_in_dim", "tile") and source.size != result.size else some
    unrounded = _UNROUNDED if _is_float(result) and result.dtype.itemsize == 2 else 0
    if name in _TOTALS:
        return _ANYTHING if some & _REPEATED or source.size == result.size else unrounded
    if name in _PRODUCTS:  # with nothing to sum over, it is a multiplication
        lengths = instruction.params["dimension_numbers"][0][0] if name == "dot_general" else range(source.ndim)
        return unrounded if any(source.shape[axis] != 1 for axis in lengths) else _ANYTHING
    if name not in ELEMENTWISE:
        return _ANYTHING
    is_spread = [kind.shape != result.shape for kind in instruction.operands]
    uniform = functools.reduce(int.__and__, (a | _REPEATED * b for a, b in zip(operands, is_spread))) & _UNIFORM
    if name == "select_n" and operands[0] & _CONSTANT:
        return some | _REPEATED
    if name in _CHOICES:
        return some & ~_UNIFORM | uniform | (some & _ZERO if uniform & _CONSTANT else 0)
    if name == "convert_element_type":
        if not _is_float(source):
            return uniform | unrounded | (_REGROUPS if source.dtype == dtypes.BOOL else 0)
        is_widened = _is_float(result) and np.can_cast(source.dtype, result.dtype)
        return some if is_widened else uniform | unrounded | _NARROWED
    made = uniform | unrounded | (_ZERO if uniform & _CONSTANT else 0)
    if not _is_float(result):
        return made
    if name in _SUMS:
        return made | (_CONTRACTS if some & _CONSTANT else 0)
    return made | _CONTRACTS | (_REGROUPS if name in _FACTORS else 0)


class _Pass:
    """Copies steps into `routine`, with guards between them."""

    def __init__(self, source: Routine, inputs: int) -> None:
        self.routine = dataclasses.replace(source, steps=[], constants=source.constants.copy())
        self._sees = dict.fromkeys(source.inputs, inputs)
        self._scopes: dict[int, str] = {}
        self._seals: dict[int, int] = {}
        self._traits = place.traits()

    def _seen_in(self, variable: int) -> int:
        if variable not in self._sees:
            constant = self.routine.constants.get(variable)
            if constant is None:
                return _ANYTHING
            self._sees[variable] = _REPEATED | _CONSTANT | (0 if constant.all() else _ZERO)
        return self._sees[variable]

    def _call(self, function: Callable[..., Any], kinds: Sequence[Any], inputs: Sequence[int], sees: int) -> int:
        (result,) = self.routine.append(traced(function, *kinds), inputs)
        self._sees[result] = sees
        return result

    def _seal(self, variable: int, kind: Any) -> int:
        if variable not in self._seals:
            seal = _sealed_as_bits if kind.dtype.itemsize <= 2 and self._traits.widens_halves else _sealed
            self._seals[variable] = self._call(seal, [kind], [variable], self._seen_in(variable) & _UNIFORM)
        return self._seals[variable]

    def _vary(self, position: int, instruction: Instruction, inputs: list[int], outputs: tuple[int, ...]) -> None:
        """Add a step, with one of its two operands made to look like any other array of the result's shape."""
        kinds, result = list(instruction.operands), instruction.results[0]
        other = 1 - position
        is_plain = kinds[other].shape == result.shape and not self._seen_in(inputs[other]) & _REPEATED
        pair = [kinds[position], kinds[other]], [inputs[position], inputs[other]]
        inputs[position] = self._call(_varying_with if is_plain else _stored, *pair, 0)
        kinds[position] = result
        varied = Instruction(instruction.primitive, instruction.params, kinds, [result], instruction.scope)
        self.routine.steps.append(Step(varied, tuple(inputs), outputs))

    def _replacement(self, instruction: Instruction) -> Routine | None:
        """Other steps for a primitive that XLA would approximate."""
        name, kinds = instruction.primitive.name, instruction.operands
        if name == "rsqrt":
            return guarded(traced(_reciprocal_root, *kinds))
        if not self._traits.approximates or kinds[0].dtype == dtypes.FLOAT64:
            return None
        if name == "integer_pow" and instruction.params["y"] == -1:
            return guarded(traced(_reciprocal, *kinds))
        if name in ("div", "sqrt"):
            return traced(_quotient_in_double if name == "div" else _root_in_double, *kinds)
        return None

    def _rewrite(self, instruction: Instruction, inputs: list[int], step: Step, is_protected: bool) -> bool:
        """Add other steps for one on floats, if it needs them."""
        name, kinds, result = instruction.primitive.name, instruction.operands, instruction.results[0]
        if name in ("max", "min") and self._traits.loses_special_values:
            self.routine.append(traced(_larger if name == "max" else _smaller, *kinds), inputs, step.outputs)
        elif name in _EXTREMES and self._traits.loses_special_values:
            extreme = tuple(self.routine.new_variables(1))
            self.routine.steps.append(Step(instruction, tuple(inputs), extreme))
            restored = traced(_keeping_nan(tuple(instruction.params["axes"])), result, kinds[0])
            self.routine.append(restored, [*extreme, *inputs], step.outputs)
        elif not is_protected:
            return False
        elif (replacement := self._replacement(instruction)) is not None:
            self.routine.append(replacement, inputs, step.outputs)
            self._sees[step.outputs[0]] |= _NARROWED
        elif name == "div" and (self._seen_in(inputs[1]) & _REPEATED or kinds[1].shape != result.shape):
            self._vary(1, instruction, inputs, step.outputs)
        elif name in _SUMS and (zeros := [i for i in (0, 1) if self._seen_in(inputs[i]) & _ZERO]):
            self._vary(zeros[-1], instruction, inputs, step.outputs)  # or -0.0 + 0.0 would stay -0.0
        else:
            return False
        return True

    def add(self, step: Step, is_protected: bool) -> None:
        instruction, inputs = step.instruction, list(step.inputs)
        scope, kinds = instruction.scope, instruction.operands
        name, widens = instruction.primitive.name, self._traits.widens_halves
        if not widens and name in _PRODUCTS:  # or both `x` and its seal would be stored for the backward pass
            inputs = [self._seals.get(variable, variable) for variable in inputs]
        if (is_protected or scope != PULLBACK) and (widens or name != "conv_general_dilated"):
            harmful = _harmful(instruction)
            for position, (variable, kind) in enumerate(zip(step.inputs, kinds)):
                # A rewritable kernel may do as it likes with its own steps, but not with those before it.
                is_guarded = is_protected or self._scopes.get(variable) != scope
                if is_guarded and self._seen_in(variable) & harmful and _is_float(kind):
                    inputs[position] = self._seal(variable, kind)
        self._sees.update(dict.fromkeys(step.outputs, _visible(instruction, list(map(self._seen_in, inputs)))))
        self._scopes.update(dict.fromkeys(step.outputs, scope))
        is_on_floats = kinds and step.outputs and _is_float(kinds[0]) and instruction.results[0].size != 0
        if not (is_on_floats and self._rewrite(instruction, inputs, step, is_protected)):
            self.routine.steps.append(Step(instruction, tuple(inputs), step.outputs))


def guarded(routine: Routine, is_whole_program: bool = False) -> Routine:
    """`routine`, made to give under XLA what its steps give one at a time.

    Unless it `is_whole_program`, the compiler may also see where its inputs come from.
    """
    copy = _Pass(routine, 0 if is_whole_program else _ANYTHING)
    for step, is_protected in zip(routine.steps, _protected(routine)):
        copy.add(step, is_protected)
    return copy.routine
