"""The elementwise primitives on vectors. Arithmetic is rounded at each step, and so has NumPy's bits."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from .... import dtypes
from ....ir.routine import Instruction
from .code import Term

ELEMENTS = {
    dtypes.FLOAT32: "float",
    dtypes.FLOAT64: "double",
    dtypes.INT32: "i32",
    dtypes.INT64: "i64",
    np.dtype(np.uint32): "u32",
    np.dtype(np.uint64): "u64",
    dtypes.BOOL: "i1",
}
# A minimax fit of `arctanh(erf(x)) / x` in powers of `x * x`, for |x| <= 4; beyond that, erf rounds to 1.
ERF_TERMS = (1.41867017e-7, -5.66870822e-6, 8.76385631e-5, -6.19787364e-4, -1.91828433e-4, 0.102769055, 1.12837927)
# The first has few bits, so that its multiples are exact.
_LN2_HIGH = 355 / 512
_LN2_LOW = math.log(2) - _LN2_HIGH
# Adding it rounds a float32 to an integer, which the lowest bits then hold.
_ROUNDER = 1.5 * 2**23
_FRACTION_BITS, _BIAS = 23, 127


def _polynomial(x: Term, terms: Sequence[float]) -> Term:
    return functools.reduce(lambda total, term: total.intrinsic("fmuladd", x, term), terms[1:], x.like(terms[0]))


def _reduced(x: Term) -> tuple[Term, Term]:
    """`n` and `p` such that `exp(x) = 2 ** n * (1 + p)`."""
    shifted = x.intrinsic("fmuladd", 1 / math.log(2), _ROUNDER)
    n = shifted - _ROUNDER
    rest = n.intrinsic("fmuladd", -_LN2_LOW, n.intrinsic("fmuladd", -_LN2_HIGH, x))
    series = _polynomial(rest, [1 / math.factorial(power) for power in range(7, 1, -1)])
    whole = shifted.cast("bitcast", "i32") - int(np.float32(_ROUNDER).view(np.int32))
    return whole, (rest * rest).intrinsic("fmuladd", series, rest)


def _two_to(n: Term) -> Term:
    return (n + _BIAS).apply("shl", _FRACTION_BITS).cast("bitcast", "float")


def _exp(x: Term) -> Term:
    n, p = _reduced(x.at_least(-105).at_most(89))
    half = n.apply("ashr", 1)  # two factors reach both infinity and the subnormal numbers
    return (p + 1) * _two_to(half) * _two_to(n - half)


def _expm1(x: Term) -> Term:
    n, p = _reduced(x.at_least(-20).at_most(89))
    half = _two_to(n - 1)
    return x.intrinsic("fabs").compare("lt", 1e-8).choose(x, half.intrinsic("fmuladd", p, half - 0.5) * 2)


def _tanh(x: Term) -> Term:
    n, p = _reduced(x.intrinsic("fabs").at_most(10) * 2)
    scale = _two_to(n)
    grown = scale.intrinsic("fmuladd", p, scale - 1)
    return (grown / (grown + 2)).intrinsic("copysign", x)


def _log(x: Term) -> Term:
    is_subnormal, root = x.compare("lt", 2.0**-126), int(np.float32(math.sqrt(0.5)).view(np.int32))
    bits = is_subnormal.choose(x * 2.0**23, x).cast("bitcast", "i32") - root
    n = bits.apply("ashr", _FRACTION_BITS).cast("sitofp", "float") - is_subnormal.choose(x.like(23), 0)
    f = (bits.apply("and", 2**_FRACTION_BITS - 1) + root).cast("bitcast", "float") - 1
    # log(1 + f) = 2 artanh(s), and 2 s = f - s f.
    s = f / (f + 2)
    near = s.intrinsic(
        "fmuladd", (s * s).intrinsic("fmuladd", _polynomial(s * s, [2 / 9, 2 / 7, 2 / 5, 2 / 3]), -f), f
    )
    found = n.intrinsic("fmuladd", _LN2_HIGH, n.intrinsic("fmuladd", _LN2_LOW, near))
    edge = x.compare("eq", 0).choose(x.like(-math.inf), math.nan)
    return x.compare("gt", 0).choose(x.compare("lt", math.inf).choose(found, x), edge)


def _log1p(x: Term) -> Term:
    """The quotient takes back what the sum has rounded."""
    rounded = x + 1
    is_own = rounded.compare("eq", 1).apply("or", x.compare("eq", math.inf))
    return is_own.choose(x, _log(rounded) * (x / (rounded - 1)))


def _sign(x: Term) -> Term:
    return x.compare("gt", 0).choose(1, x.compare("lt", 0).choose(-1, x.compare("eq", 0).choose(0, x)))


def _extreme(relation: str, x: Term, y: Term) -> Term:
    wins = x.compare(relation, y)
    return (wins.apply("or", x.compare("ne", x)) if x.is_float else wins).choose(x, y)


def _power(exponent: int, x: Term) -> Term:
    product = functools.reduce(operator.mul, [x] * abs(exponent))
    return product if exponent > 0 else x.like(1) / product


def _converted(target: str, x: Term) -> Term:
    if target == x.element:
        return x
    if target == "i1":
        return x.compare("ne", 0)
    if x.is_float:
        return x.cast("fpext" if target == "double" else "fptrunc", target)
    has_sign = not x.is_unsigned and x.element != "i1"
    if target in ("float", "double"):
        return x.cast("sitofp" if has_sign else "uitofp", target)
    growth = int(target[1:]) - int(x.element[1:])
    return x.cast("bitcast" if not growth else "trunc" if growth < 0 else "sext" if has_sign else "zext", target)


def _shifted(instruction: str, x: Term, by: Term) -> Term:
    """Beyond the width, all bits are gone."""
    return by.apply("icmp ult", int(x.element[1:]), "i1").choose(x.apply(instruction, by), 0)


_Formulas = dict[str, Callable[..., Term]]
_ANY: _Formulas = {
    **dict.fromkeys(["copy", "fence", "stop_gradient", "name", "sharding_constraint"], lambda x: x),
    **{name: lambda x, y, name=name: x.compare(name, y) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    "max": functools.partial(_extreme, "gt"),
    "min": functools.partial(_extreme, "lt"),
    "clamp": lambda low, x, high: _extreme("lt", _extreme("gt", x, low), high),
}
_BITS: _Formulas = {name: lambda x, y, name=name: x.apply(name, y) for name in ("and", "or", "xor")}
_BITS["not"] = lambda x: x.apply("xor", -1)
_NUMBERS: _Formulas = {
    "add": operator.add, "add_any": operator.add, "sub": operator.sub, "mul": operator.mul, "neg": operator.neg,
    "square": lambda x: x * x, "sign": _sign,
}  # fmt: skip
_SHIFTS: _Formulas = {
    "shift_left": functools.partial(_shifted, "shl"),
    "shift_right_logical": functools.partial(_shifted, "lshr"),
}
_FLOATS: _Formulas = {
    **{name: operator.methodcaller("intrinsic", name) for name in ("sqrt", "floor", "ceil")},
    "abs": lambda x: x.intrinsic("fabs"),
    "div": operator.truediv,
    "rsqrt": lambda x: x.like(1) / x.intrinsic("sqrt"),
    "is_finite": lambda x: x.intrinsic("fabs").compare("lt", math.inf),
    "one_minus_square": lambda x: (x.like(1) - x) * (x + 1),
}
_SINGLE: _Formulas = {
    "exp": _exp, "expm1": _expm1, "log": _log, "log1p": _log1p, "tanh": _tanh,
    "logistic": lambda x: x.like(1) / (_exp(-x) + 1),
    "erf": lambda x: _tanh(_polynomial((x * x).at_most(16), ERF_TERMS) * x),
}  # fmt: skip
_BY_ELEMENT = {
    "i1": _ANY | _BITS,
    **dict.fromkeys(["i32", "i64", "u32", "u64"], _ANY | _BITS | _NUMBERS | _SHIFTS),
    "double": _ANY | _NUMBERS | _FLOATS,
    "float": _ANY | _NUMBERS | _FLOATS | _SINGLE,
}
_WITH_DETAIL: _Formulas = {"integer_pow": _power, "convert_element_type": _converted}


class Formula(NamedTuple):
    """A primitive, with all that decides its code besides the types of its operands."""

    name: str
    detail: Hashable = None

    def __call__(self, *operands: Term) -> Term:
        if self.name == "select_n":
            return operands[0].choose(operands[2], operands[1])
        if self.name in _WITH_DETAIL:
            return _WITH_DETAIL[self.name](self.detail, *operands)
        return _BY_ELEMENT[operands[0].element][self.name](*operands)


def formula_of(instruction: Instruction) -> Formula | None:
    """None for what only NumPy computes."""
    name, params = instruction.primitive.name, instruction.params
    *given, result = [ELEMENTS.get(each.dtype) for each in (*instruction.operands, *instruction.results)]
    if result is None or None in given or (first := given[0]) is None:
        return None
    is_float = first in ("float", "double")
    if name == "convert_element_type":
        return None if is_float and result not in ("float", "double", "i1") else Formula(name, result)
    if name == "integer_pow":
        return Formula(name, params["y"]) if is_float and 0 < abs(params["y"]) <= 4 else None
    if name == "select_n":
        return Formula(name) if first == "i1" and len(given) == 3 else None
    is_plain = len(set(given)) == 1 and result in (first, "i1")
    return Formula(name) if is_plain and name in _BY_ELEMENT[first] else None
