"""Keeps a subnormal constant, such as an epsilon of 1e-40, alive in a program for the CPU.

XLA runs the processor in a mode that takes subnormal numbers for zero, and no option turns that off. Their bits
survive being moved, though, and they are normal as float64. So the arithmetic that such a constant flows through
is done in float64, between casts made of integer steps, until a logarithm, root or comparison has used it up.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Collection
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from .. import dtypes, place
from ..ir.routine import Instruction, Routine, Step, traced
from .layout import ELEMENTWISE, MOVES, bind

SMALLEST_NORMAL = 2.0**-126
# Each has float32's range. float16 is computed in float32, where all of it is normal.
_FLUSHED = frozenset({dtypes.FLOAT32, dtypes.BFLOAT16})
_KEEPING_BITS = MOVES | {"select_n", "copy", "stop_gradient"}
_WIDENED = ELEMENTWISE | {"log2", "reduce_sum", "reduce_max", "reduce_min", "cumsum"}
_USING_UP = frozenset({"log", "log2", "sqrt", "rsqrt", "exp", "cos", "logistic", "sign", "floor", "ceil", "round"})


def is_subnormal(array: np.ndarray) -> bool:
    """Whether it is a single number that is too small for a normal float32, and not zero."""
    return array.size == 1 and array.itemsize > 0 and 0 < abs(array.item()) < SMALLEST_NORMAL  # float0 has none


def _parts(x: Any) -> tuple[Any, Any, Any]:
    """Whether the sign bit is set, the other bits, and whether those make a subnormal number or zero."""
    bits = lax.bitcast_convert_type(x, np.dtype(f"i{x.dtype.itemsize}"))
    magnitude = bits & np.iinfo(bits.dtype).max
    return bits < 0, magnitude, magnitude < 1 << jnp.finfo(x.dtype).nmant


def _spacing(dtype: np.dtype) -> float:
    return SMALLEST_NORMAL / 2 ** int(jnp.finfo(dtype).nmant)  # type: ignore[no-any-return]


def _widened(x: Any) -> Any:
    if x.dtype not in _FLUSHED:
        return x
    is_negative, magnitude, is_small = _parts(x)
    small = magnitude.astype(dtypes.FLOAT64) * _spacing(x.dtype)
    return jnp.where(is_small, jnp.where(is_negative, -small, small), x.astype(dtypes.FLOAT64))


def _narrowed(wide: Any, dtype: np.dtype) -> Any:
    if dtype not in _FLUSHED:
        return wide.astype(dtype)
    integer = np.dtype(f"i{dtype.itemsize}")
    magnitude = jnp.rint(jnp.abs(wide) / _spacing(dtype)).astype(integer)
    small = jnp.where(jnp.signbit(wide), magnitude | np.iinfo(integer).min, magnitude)
    bits = jnp.where(jnp.abs(wide) < SMALLEST_NORMAL, small, lax.bitcast_convert_type(wide.astype(dtype), integer))
    return lax.bitcast_convert_type(bits, dtype)


def _in_double(instruction: Instruction, *operands: Any) -> Any:
    wide = list(map(_widened, operands))
    if instruction.primitive.name != "convert_element_type":
        wide = bind(instruction.primitive, wide, instruction.params)
    return _narrowed(wide[0], instruction.results[0].dtype)


def _lifted(x: Any) -> Any:
    """`x` with the smallest normal number for each subnormal one, which is nearer in kind than zero is."""
    is_negative, magnitude, is_small = _parts(x)
    smallest = np.array(jnp.finfo(x.dtype).tiny, x.dtype)
    return jnp.where(is_small & (magnitude != 0), jnp.where(is_negative, -smallest, smallest), x)


def kept(routine: Routine, inputs: Collection[int] = ()) -> Routine:
    """`routine`, made to keep its subnormal constants, and those among its `inputs`."""
    carriers = {*inputs, *(variable for variable, each in routine.constants.items() if is_subnormal(each))}
    if not carriers or not place.traits().loses_special_values:
        return routine
    sources, copy = carriers.copy(), dataclasses.replace(routine, steps=[], constants=routine.constants.copy())
    for step in routine.steps:
        instruction, operands = step.instruction, list(step.inputs)
        if carriers.isdisjoint(operands) or all(each.size == 0 for each in instruction.results):
            copy.steps.append(step)
            continue
        name, kinds = instruction.primitive.name, instruction.operands
        present = {kind.dtype for kind in (*kinds, *instruction.results)}
        is_widened = name in _WIDENED and present.isdisjoint(dtypes.COMPLEXES)
        for position, (variable, kind) in enumerate(zip(step.inputs, kinds)):
            # Nothing is wider than float64, and there is no wider form of a product, a scatter or a loop.
            is_double = variable in sources and kind.dtype == dtypes.FLOAT64
            is_lost = variable in carriers and kind.dtype in _FLUSHED and not (is_widened or name in _KEEPING_BITS)
            if is_double or is_lost:
                (operands[position],) = copy.append(traced(_lifted, kind), [variable])
        if is_widened and name not in _KEEPING_BITS and not present.isdisjoint(_FLUSHED):
            copy.append(traced(functools.partial(_in_double, instruction), *kinds), operands, step.outputs)
        else:
            copy.steps.append(Step(instruction, tuple(operands), step.outputs))
        is_used_up = name in _USING_UP or (name == "div" and step.inputs[0] not in carriers)
        if (is_widened or name in _KEEPING_BITS) and not is_used_up:
            results = zip(step.outputs, instruction.results)
            carriers.update(variable for variable, kind in results if kind.dtype in dtypes.FLOATS)
    return copy
