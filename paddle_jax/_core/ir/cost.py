"""A rough guess at what a routine takes. It is all sums and products of ints, so sizes may be symbolic."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .. import dtypes
from .routine import Instruction, Routine, from_jaxpr

_VIEWS = frozenset({"broadcast_in_dim", "reshape", "squeeze", "slice", "transpose"})
_PRODUCTS = frozenset(
    {"dot_general", "conv_general_dilated", "convolve", "convolve_input_gradient", "convolve_weight_gradient"}
)
_LAPACK = frozenset({"cholesky", "custom_linear_solve", "eig", "eigh", "lu", "qr", "svd", "triangular_solve"})
# The most common of what `host/native/` has formulas for.
_LOOPED = frozenset(
    "add add_any sub mul div neg abs max min square integer_pow sqrt rsqrt exp log log1p tanh logistic erf "  # noqa: SIM905
    "eq ne lt le gt ge and or not select_n convert_element_type stop_gradient copy fence reduce_sum "
    "xor shift_right_logical".split()
)
_LOOPED_DTYPES = (dtypes.FLOAT32, dtypes.FLOAT64, dtypes.BOOL, np.dtype(np.uint64))
# In picoseconds. Python loops over the matrices that LAPACK takes.
_STEP, _ELEMENT, _PRODUCT, _BYTE_READ, _MATRIX = 2_000_000, 1000, 30, 100, 10_000_000
# About how many steps XLA is given for one of our own primitives.
_EXPANDED = {"convolve": 12, "convolve_input_gradient": 20, "convolve_weight_gradient": 12, "max_pool": 24}
_EXPANDED |= {"max_pool_put": 48, "avg_pool": 4, "avg_pool_spread": 4}


class Cost(NamedTuple):
    """NumPy's time, its parts in products and in what can be a loop, and the steps that XLA would compile."""

    picoseconds: int = 0
    in_products: int = 0
    steps: int = 0
    in_loops: int = 0
    # A part of `in_products`.
    in_convolutions: int = 0

    @property
    def seconds(self) -> float:
        return self.picoseconds * 1e-12


def total(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs)))


def _multiplications(instruction: Instruction) -> int:
    name, params = instruction.primitive.name, instruction.params
    result, (first, second) = instruction.results[0].shape, (each.shape for each in instruction.operands)
    if name == "dot_general":
        return math.prod(result) * math.prod(first[axis] for axis in params["dimension_numbers"][0][0])
    if name == "conv_general_dilated":
        return math.prod(result) * math.prod(second[axis] for axis in params["dimension_numbers"].rhs_spec[1:])
    y, weight = {"convolve": (result, second), "convolve_input_gradient": (first, second)}.get(
        name, (second, result)
    )
    return math.prod(y) * math.prod(weight[1:])


def of_instruction(instruction: Instruction) -> Cost:
    name, operands = instruction.primitive.name, instruction.operands
    elements = 0 if name in _VIEWS else _ELEMENT * sum(math.prod(each.shape) for each in instruction.results)
    time, dtype = _STEP + elements, instruction.results[0].dtype if instruction.results else None
    if name == "scan" and hasattr(body := instruction.params["jaxpr"], "eqns"):
        each, length = of_routine(from_jaxpr(body)), instruction.params["length"]
        whole = Cost(*(part * length for part in each))
        return whole._replace(picoseconds=time + whole.picoseconds, steps=1)
    if name in _LOOPED and dtype in _LOOPED_DTYPES:
        return Cost(time, 0, 1, elements)
    if name in _LAPACK:
        time += _MATRIX * math.prod(operands[0].shape[:-2])
    if name not in _PRODUCTS:
        return Cost(time, 0, _EXPANDED.get(name, 1))
    read = sum(math.prod(each.shape) * each.dtype.itemsize for each in operands)
    time += _PRODUCT * _multiplications(instruction) + _BYTE_READ * read
    steps = _EXPANDED.get(name, 1)
    return Cost(time + _STEP * steps, time, steps, 0, 0 if name == "dot_general" else time)


def of_routine(routine: Routine) -> Cost:
    return total(of_instruction(step.instruction) for step in routine.steps)
