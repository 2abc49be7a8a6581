"""NumPy rules for the elementwise primitives."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from ...ir.routine import Instruction
from .chains import compact, writes_in_place
from .rules import Form, identity, is_narrow_float, rule

_SMALL = 1 << 11


def _horner(x: Any, *terms: Any) -> Any:
    start = np.broadcast_to(terms[-1], np.broadcast_shapes(x.shape, terms[-1].shape))
    return functools.reduce(lambda total, term: total * x + term, terms[-2::-1], start)


@writes_in_place
def _logistic(x: Any, out: Any = None) -> Any:
    denominator = np.exp(-x)
    denominator += 1
    return np.divide(1, denominator, out=out)


_UFUNCS: dict[str, Form] = {
    "abs": np.abs, "neg": np.negative, "sign": np.sign, "floor": np.floor, "ceil": np.ceil, "square": np.square,
    "add": np.add, "add_any": np.add, "sub": np.subtract, "mul": np.multiply, "rem": np.fmod,
    "max": np.maximum, "min": np.minimum, "nextafter": np.nextafter, "is_finite": np.isfinite,
    "eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal, "gt": np.greater,
    "ge": np.greater_equal, "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor, "not": np.invert,
    "shift_left": np.left_shift, "real": np.real, "imag": np.imag, "conj": np.conj,
    "exp": np.exp, "exp2": np.exp2, "expm1": np.expm1, "log": np.log, "log2": np.log2, "log1p": np.log1p,
    "sqrt": np.sqrt, "cbrt": np.cbrt, "sin": np.sin, "cos": np.cos, "tan": np.tan, "asin": np.arcsin,
    "acos": np.arccos, "atan": np.arctan, "atan2": np.arctan2, "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh,
    "rsqrt": lambda x: np.reciprocal(np.sqrt(x)),
    "logistic": _logistic,
    "one_minus_square": lambda x: (1 - x) * (1 + x),
    "polynomial": _horner,
    "clamp": lambda low, x, high: np.minimum(np.maximum(x, low), high),
}  # fmt: skip


def typed(function: Form, instruction: Instruction) -> Form:
    """`function`, made to return the instruction's dtype."""
    dtype, operand = instruction.results[0].dtype, instruction.operands[0].dtype
    if is_narrow_float(operand):
        return lambda *arrays: function(*(each.astype(np.float32) for each in arrays)).astype(dtype)
    if dtype != operand and dtype.kind != "b":
        return lambda *arrays: function(*arrays).astype(dtype, copy=False)
    return function


@rule(*_UFUNCS, elementwise=True)
def _ufunc(instruction: Instruction) -> Form | None:
    name, operand = instruction.primitive.name, instruction.operands[0].dtype
    if (wider := instruction.params.get("out_dtype")) not in (None, operand):
        return lambda *arrays: _UFUNCS[name](*(each.astype(wider) for each in arrays))
    if name == "nextafter":  # a step of the type's own size
        return np.nextafter
    return typed(_UFUNCS[name], instruction)


@rule("lt_to", "le_to", "eq_to", elementwise=True)
def _compare_in_total_order(instruction: Instruction) -> Form:
    """As a sort compares: -0 comes before 0, and a NaN beyond the infinity of its sign."""
    compare, dtype = _UFUNCS[instruction.primitive.name[:2]], instruction.operands[0].dtype
    if dtype.kind in "biu":
        return compare

    def rank(x: Any) -> Any:
        bits = x.view(f"i{dtype.itemsize}")
        return np.where(bits < 0, bits ^ np.iinfo(bits.dtype).max, bits)

    return lambda x, y: compare(rank(x), rank(y))


@rule("copy", "fence", "stop_gradient", "name", "sharding_constraint", elementwise=True)
def _identity(instruction: Instruction) -> Form:
    return identity


@rule("optimization_barrier", "device_put", any_size=True)
def _identities(instruction: Instruction) -> Form:
    return lambda *arrays: arrays


@rule("div", elementwise=True)
def _divide(instruction: Instruction) -> Form:
    if instruction.results[0].dtype.kind in "iu":
        return lambda x, y: (x - np.fmod(x, y)) // y  # XLA truncates where NumPy floors
    return typed(np.divide, instruction)


@rule("pow", elementwise=True)
def _power(instruction: Instruction) -> Form:
    return typed(lambda x, y: np.power(x, y.astype(x.dtype, copy=False)), instruction)


@rule("integer_pow", elementwise=True)
def _integer_power(instruction: Instruction) -> Form:
    exponent = instruction.params["y"]

    def power(x: Any) -> Any:
        if not 0 < abs(exponent) <= 4:
            return np.power(x, exponent)
        product = functools.reduce(np.multiply, [x] * abs(exponent))  # far faster than np.power
        return product if exponent > 0 else np.reciprocal(product)

    return typed(power, instruction)


@rule("round", elementwise=True)
def _round(instruction: Instruction) -> Form:
    def away_from_zero(x: Any) -> Any:
        whole = np.trunc(x)
        return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)

    to_even = instruction.params["rounding_method"].name == "TO_NEAREST_EVEN"
    return typed(np.rint if to_even else away_from_zero, instruction)


@rule("shift_right_logical", "shift_right_arithmetic", elementwise=True)
def _shift_right(instruction: Instruction) -> Form:
    dtype = instruction.results[0].dtype
    shifted = np.dtype(f"{'u' if instruction.primitive.name.endswith('logical') else 'i'}{dtype.itemsize}")
    return lambda x, y: np.right_shift(x.view(shifted), y.view(shifted)).view(dtype)


@rule("complex")
def _complex(instruction: Instruction) -> Form:
    def join(real: Any, imaginary: Any) -> Any:
        result = np.empty(instruction.results[0].shape, instruction.results[0].dtype)
        result.real, result.imag = real, imaginary
        return result

    return join


@writes_in_place
def _where(which: Any, if_false: Any, if_true: Any, out: Any = None) -> Any:
    """`np.where` branches for each element, and so takes ten times as long as this arithmetic on the bits."""
    if which.size < _SMALL or if_true.itemsize > 8:
        chosen = np.where(which, if_true, if_false)
        if out is None:
            return chosen
        out[...] = chosen
        return out
    dtype, bits = if_true.dtype, f"u{if_true.itemsize}"
    shape = np.broadcast(which, if_false, if_true).shape
    no, yes = (compact(each).view(bits) for each in (if_false, if_true))
    target = None if out is None else out.view(bits)
    if no.size == 1 and not no.item():
        result = np.multiply(yes, which, out=target)
    elif yes.size == 1 and not yes.item():
        result = np.multiply(no, ~which, out=target)
    else:
        result = np.bitwise_xor((yes ^ no) * which, no, out=target)
    result = result.view(dtype)
    return result if out is not None or result.shape == shape else np.broadcast_to(result, shape)


def where(which: Any, if_true: Any, if_false: Any) -> Any:
    """`np.where`, but fast on a large mask."""
    if np.size(which) < _SMALL:
        return np.where(which, if_true, if_false)
    dtype = np.result_type(if_true, if_false)
    return _where(which, np.asarray(if_false, dtype), np.asarray(if_true, dtype))


@rule("select_n", elementwise=True)
def _select(instruction: Instruction) -> Form:
    if instruction.operands[0].dtype.kind == "b" and len(instruction.operands) == 3:
        return _where
    return lambda which, *cases: np.choose(which, cases)


@rule("convert_element_type", elementwise=True)
def _convert(instruction: Instruction) -> Form:
    source, target = instruction.operands[0].dtype, instruction.results[0].dtype
    if source == target:
        return identity
    if source.kind == "c" and target.kind not in "cb":
        return lambda x: x.real.astype(target)
    if source.kind in "biu" or target.kind not in "iu":
        return lambda x: x.astype(target, copy=False)
    limits = np.iinfo(target)

    def saturate(x: Any) -> Any:
        wide = np.where(x == x, x, 0).astype(np.float64)
        return np.where(wide >= limits.max, target.type(limits.max), np.maximum(wide, limits.min).astype(target))

    return saturate


@rule("bitcast_convert_type")
def _bitcast(instruction: Instruction) -> Form:
    result = instruction.results[0]
    return lambda x: np.ascontiguousarray(x).reshape(-1).view(result.dtype).reshape(result.shape)
