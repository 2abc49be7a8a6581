"""A size that is not known: a polynomial over symbols, and over quotients, maxima and minima of such sizes.

Arithmetic gives a plain int wherever the result is fixed. A comparison is proved from the symbols' bounds, or else
put to their `Scope`. JAX takes any object with `dimension_as_value` for a size, so a `Dim` passes through a trace
and hears each question that JAX asks of it.
"""

from __future__ import annotations

import contextlib
import dis
import functools
import itertools
import math
import operator
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import jax
import numpy as np
from jax.experimental.hijax import register_hitype
from jax.extend.core import Primitive

from ..base.callers import JAX_FOLDER

Size: TypeAlias = "int | Dim"
# The coefficient of each product of atoms. A product is the sorted numbers of its atoms, so () is the constant.
_Terms: TypeAlias = dict[tuple[int, ...], int]
# A proof branches at each maximum and minimum that it looks into.
_PROOF_DEPTH = 5
_COMPARING = frozenset({dis.opmap["COMPARE_OP"], dis.opmap["CONTAINS_OP"]})
_FOLDER = os.path.dirname(__file__) + os.sep


class Undecided(jax.errors.InconclusiveDimensionOperation, TypeError):
    """The answer depends on what `size` turns out to be."""

    def __init__(self, message: str, size: Dim | None = None) -> None:
        super().__init__(message)
        self.size = size


class Condition(NamedTuple):
    """`size == 0` or `size >= 0`."""

    size: Dim
    relation: Literal["==", ">="]

    def is_met_by(self, value: int) -> bool:
        return value == 0 if self.relation == "==" else value >= 0

    def holds(self, values: Mapping[Dim, int]) -> bool:
        return self.is_met_by(evaluate(self.size, values))

    def __str__(self) -> str:
        terms, scope = self.size._terms, self.size.scope
        right = scope._size({product: -times for product, times in terms.items() if times < 0})
        return f"{self.size + right} {self.relation} {right}"


class _Atom(NamedTuple):
    """A symbol, whose `first` is its name, or an operation on two sizes."""

    kind: Literal["symbol", "//", "max", "min"]
    first: Any
    second: Any
    low: float
    high: float


class Scope:
    """Owns symbols, and answers what cannot be proved of them. This one refuses to."""

    def __init__(self) -> None:
        self._atoms: dict[int, _Atom] = {}
        self._numbers = itertools.count()
        # Each expression exists once, so equal ones are identical.
        self._sizes: dict[frozenset[Any], Dim] = {}
        self._operations: dict[Any, Dim] = {}
        self._refusals: list[Undecided] | None = None

    @contextlib.contextmanager
    def releasing_frames(self) -> Iterator[None]:
        """For a trace whose errors are dropped.

        JAX keeps each error of `__index__` in a cycle with the frames of its callers. Until the collector came,
        those would hold their tensors, and a step compiled meanwhile would never reuse its weights' memory.
        """
        before, self._refusals = self._refusals, (refusals := list[Undecided]())
        try:
            yield
        finally:
            self._refusals = before
            for error in refusals:
                error.__traceback__ = None

    def _noted(self, error: Undecided) -> Undecided:
        if self._refusals is not None:
            self._refusals.append(error)
        return error

    def symbol(self, name: str = "", least: int = 0) -> Dim:
        """A new size, of which only `least` is known."""
        number = next(self._numbers)
        return self._atom(number, _Atom("symbol", name or f"s{number}", None, least, math.inf))

    def decide(self, condition: Condition) -> bool:
        raise Undecided(f"Whether {condition} depends on a size that is not known.", condition.size)

    def value(self, size: Dim) -> int:
        """The answer to `int(size)` and `float(size)`."""
        raise Undecided(f"A number is needed, but the size {size} is not known.", size)

    def on_conversion(self, size: Dim) -> None:
        """Called when `size` is tried as an index, or becomes an array."""

    def on_hash(self, size: Dim) -> None:
        """Called when `size` is hashed."""

    def _size(self, terms: _Terms) -> Size:
        terms = {product: times for product, times in terms.items() if times}
        if len(terms) == (() in terms):
            return terms.get((), 0)
        key = frozenset(terms.items())
        found = self._sizes.get(key)
        return self._sizes.setdefault(key, Dim(self, terms)) if found is None else found

    def _atom(self, number: int, atom: _Atom) -> Any:
        self._atoms[number] = atom
        return self._size({(number,): 1})

    def _operation(self, kind: Any, first: Size, second: Size, low: float, high: float) -> Size:
        if low == high:
            return int(low)
        operands = (frozenset(_terms(each).items()) for each in (first, second))
        key = kind, tuple(operands) if kind == "//" else frozenset(operands)
        if key not in self._operations:
            atom = _Atom(kind, first, second, low, high)
            self._operations.setdefault(key, self._atom(next(self._numbers), atom))
        return self._operations[key]

    def __deepcopy__(self, memo: Any) -> Scope:
        return self


class Assuming(Scope):
    """Answers as an example would, and notes what a result therefore takes for granted."""

    def __init__(self) -> None:
        super().__init__()
        self.hints: dict[Dim, int] = {}
        self.assumed: list[tuple[Condition, bool]] = []
        # The likeliest cause if a trace has failed for want of a number.
        self.last_converted: Dim | None = None
        # A set or dict misses a Dim without asking, so a trace that has looked one up holds for no size at all.
        self.looked_up: Dim | None = None
        self._answers: dict[tuple[int, str], bool] = {}

    def symbol(self, name: str = "", least: int = 0, hint: int | None = None) -> Dim:
        made = super().symbol(name, least)
        self.hints[made] = least if hint is None else hint
        return made

    def decide(self, condition: Condition) -> bool:
        key = id(condition.size), condition.relation
        if key not in self._answers:
            answer = condition.holds(self.hints)
            self.assumed.append((condition, answer))
            self._answers[key] = answer
        return self._answers[key]

    def value(self, size: Dim) -> int:
        self.last_converted = size
        return super().value(size)

    def on_conversion(self, size: Dim) -> None:
        self.last_converted = size

    def on_hash(self, size: Dim) -> None:
        frame: Any = sys._getframe(2)
        while frame.f_code.co_name == "__hash__":
            frame = frame.f_back
        if not frame.f_code.co_filename.startswith((JAX_FOLDER, _FOLDER)):
            self.looked_up = size


def _terms(size: Size) -> _Terms:
    return size._terms if isinstance(size, Dim) else {(): size}


def _as_size(thing: Any) -> Size | None:
    if type(thing) is int or type(thing) is Dim:
        return thing
    is_array = type(thing) is np.ndarray and not thing.ndim and thing.dtype.kind in "iu"
    return int(thing) if is_array or isinstance(thing, int | np.integer) else None


def _scope_of(first: Size, second: Size) -> Scope:
    if not isinstance(first, Dim):
        return second.scope  # type: ignore[union-attr]
    if isinstance(second, Dim) and second.scope is not first.scope:
        raise Undecided(f"The sizes {first} and {second} belong to different programs.", first)
    return first.scope


def _sum(first: Size, second: Size, sign: int = 1) -> Size:
    terms = _terms(first).copy()
    for product, times in _terms(second).items():
        terms[product] = terms.get(product, 0) + sign * times
    return _scope_of(first, second)._size(terms)


def _product(first: Size, second: Size) -> Size:
    if type(first) is int and first == 1:
        return second
    terms: _Terms = {}
    for (left, a), (right, b) in itertools.product(_terms(first).items(), _terms(second).items()):
        product = tuple(sorted(left + right))
        terms[product] = terms.get(product, 0) + a * b
    return _scope_of(first, second)._size(terms)


def _without(product: tuple[int, ...], factors: Sequence[int]) -> tuple[int, ...] | None:
    rest = list(product)
    for factor in factors:
        if factor not in rest:
            return None
        rest.remove(factor)
    return tuple(rest)


def _exact_quotient(dividend: Size, divisor: Dim) -> Size | None:
    def leading(size: Size) -> tuple[tuple[int, ...], int]:
        return max(_terms(size).items(), key=lambda term: (len(term[0]), term[0]))

    (factors, scale), quotient = leading(divisor), _as_size(0)
    while isinstance(dividend, Dim) or dividend:
        product, times = leading(dividend)
        rest = _without(product, factors)
        if rest is None or times % scale:
            return None
        part = divisor.scope._size({rest: times // scale})
        quotient, dividend = quotient + part, dividend - part * divisor  # type: ignore[operator]
    return quotient


def _quotient(dividend: Size, divisor: Size) -> Size:
    if not isinstance(divisor, Dim):
        return _quotient_by_number(dividend, divisor)
    scope = _scope_of(dividend, divisor)
    if (exact := _exact_quotient(dividend, divisor)) is not None:
        return exact
    both = _terms(dividend), divisor._terms
    for atom in next(iter(divisor._terms)):
        if all(atom in product for terms in both for product in terms):
            first, second = (
                scope._size({_without(product, [atom]) or (): times for product, times in terms.items()})
                for terms in both
            )
            return first // second
    low, high = bounds(dividend)
    low, high = (0, high) if low >= 0 and at_least(divisor, 0) else (-math.inf, math.inf)
    return scope._operation("//", dividend, divisor, low, high)


def _quotient_by_number(dividend: Size, divisor: int) -> Size:
    """The whole multiples, plus the quotient of a rest whose coefficients are smaller than `divisor`."""
    if not isinstance(dividend, Dim):
        return dividend // divisor
    if divisor < 0:
        return -dividend // -divisor
    scope, terms = dividend.scope, dividend._terms
    whole = scope._size({product: times // divisor for product, times in terms.items()})
    shared = math.gcd(divisor, *(times for product, times in terms.items() if product))
    rest = scope._size({product: times % divisor // shared for product, times in terms.items()})
    divisor //= shared
    if not isinstance(rest, Dim):
        return whole
    for number, times, atom in rest._operations():
        if (
            atom.kind == "//"
            and times == 1
            and type(atom.second) is int
            and len(rest._terms) <= 1 + (() in rest._terms)
        ):
            others = rest - scope._size({(number,): 1})
            return whole + (atom.first + others * atom.second) // (atom.second * divisor)  # type: ignore[no-any-return]
    low, high = (each if math.isinf(each) else each // divisor for each in rest.bounds())
    return whole + scope._operation("//", rest, divisor, low, high)


def _extreme(kind: str, first: Size, second: Size) -> Size:
    first, second = (each if isinstance(each, Dim) else operator.index(each) for each in (first, second))
    low, high = bounds(first - second)
    if low >= 0 or high <= 0:
        return first if (low >= 0) == (kind == "max") else second
    low, high = map(max if kind == "max" else min, bounds(first), bounds(second))
    return _scope_of(first, second)._operation(kind, first, second, low, high)


def maximum(first: Size, second: Size) -> Size:
    return _extreme("max", first, second)


def minimum(first: Size, second: Size) -> Size:
    return _extreme("min", first, second)


def _lowest(size: Size, depth: int = _PROOF_DEPTH) -> float:
    """A lower bound: from the atoms' bounds, and from what the newest operation is known to lie between."""
    if not isinstance(size, Dim):
        return size
    best: float = 0
    for product, times in size._terms.items():
        low = high = times
        for atom in map(size.scope._atoms.__getitem__, product):
            ends = [a and b and a * b for a in (low, high) for b in (atom.low, atom.high)]
            low, high = min(ends), max(ends)  # type: ignore[assignment]
        best += low
    operations = size._operations()
    if not operations or not depth:
        return best
    number, times, (kind, first, second, _, _) = max(operations)
    rest = size - size.scope._size({(number,): times})
    if kind != "//":
        cases = (_lowest(rest + times * each, depth - 1) for each in (first, second))
        return max(best, (max if (kind == "max") == (times > 0) else min)(cases))
    if type(second) is not int:
        return best
    scaled = _lowest(second * rest + times * (first - (second - 1) * (times > 0)), depth - 1)
    return best if math.isinf(scaled) else max(best, -(-scaled // second))


def bounds(size: Size) -> tuple[float, float]:
    return size.bounds() if isinstance(size, Dim) else (size, size)


def same(first: Size, second: Size) -> bool:
    """Whether they are proved equal."""
    if isinstance(first, Dim) and isinstance(second, Dim) and first.scope is not second.scope:
        return False
    return first is second or bounds(first - second) == (0, 0)


def at_least(first: Size, second: Size) -> bool:
    """Whether `first >= second` is proved."""
    return bounds(first - second)[0] >= 0


def symbols(size: Size) -> frozenset[Dim]:
    return size.symbols() if isinstance(size, Dim) else frozenset()


def evaluate(
    size: Size,
    values: Mapping[Dim, Any],
    maximum: Callable[[Any, Any], Any] = maximum,
    minimum: Callable[[Any, Any], Any] = minimum,
) -> Any:
    """`size` with `values` for its symbols: ints, other sizes, or anything that has `+`, `*` and `//`."""
    functions = {"//": operator.floordiv, "max": maximum, "min": minimum}
    return _formula(size, lambda symbol: lambda _: values.get(symbol, symbol), functions)(None)


def formula(size: Size, positions: Mapping[Dim, int]) -> Callable[[Sequence[int]], int]:
    """A quick function that gives `size` from numbers, among which its symbols have these `positions`."""
    functions = {"//": operator.floordiv, "max": max, "min": min}
    return _formula(size, lambda symbol: operator.itemgetter(positions[symbol]), functions)


def _formula(size: Size, reader: Callable[[Dim], Any], functions: Mapping[str, Any]) -> Callable[[Any], Any]:
    if not isinstance(size, Dim):
        return lambda _: size
    scope = size.scope

    def applied(function: Any, first: Any, second: Any) -> Callable[[Any], Any]:
        return lambda values: function(first(values), second(values))

    def of_atom(number: int) -> Any:
        kind, first, second, _, _ = scope._atoms[number]
        if kind == "symbol":
            return reader(scope._size({(number,): 1}))  # type: ignore[arg-type]
        return applied(functions[kind], *(_formula(each, reader, functions) for each in (first, second)))

    def of_term(product: tuple[int, ...], times: int) -> Any:
        factors = [*map(of_atom, product), *([lambda _: times] if times != 1 or not product else [])]
        return functools.reduce(functools.partial(applied, operator.mul), factors)

    terms = itertools.starmap(of_term, sorted(size._terms.items(), reverse=True))
    return functools.reduce(functools.partial(applied, operator.add), terms)  # type: ignore[no-any-return]


def _arithmetic(of_sizes: Any, of_arrays: Any) -> tuple[Any, Any]:
    """An operator and its reflection. With a float or an array, a size counts as an array."""

    def apply(size: Dim, other: Any, order: int = 1) -> Any:
        if of_sizes is not None and (known := _as_size(other)) is not None:
            return of_sizes(*(size, known)[::order])
        if isinstance(other, int | float | complex | Dim | np.generic | np.ndarray | jax.Array):
            operands = [each.dimension_as_value() if isinstance(each, Dim) else each for each in (size, other)]
            return of_arrays(*operands[::order])
        return NotImplemented

    return apply, lambda size, other: apply(size, other, -1)


def _ordering(compare: Any, sign: int, margin: int, rounded: Callable[[float], int]) -> Any:
    """The operator that holds if `sign * (size - other) >= margin`."""

    def apply(size: Dim, other: Any) -> Any:
        if isinstance(other, float | np.floating):
            if not math.isfinite(other):
                return compare(0, other)
            other = rounded(other)  # type: ignore[arg-type]
        if (known := _as_size(other)) is None:
            return compare(size.dimension_as_value(), other) if isinstance(other, np.ndarray) else NotImplemented
        if type(known) is int and size.bounds()[0] > known:
            return sign > 0
        difference = (size - known if sign > 0 else known - size) - margin
        low, high = bounds(difference)
        return low >= 0 or (high >= 0 and size.scope.decide(Condition(difference, ">=")))

    return apply


def _is_asked_by_a_cache() -> bool:
    """JAX's tables compare keys whose hashes only partly agree. A yes would put a symbol in a number's place."""
    frame: Any = sys._getframe(2)
    while frame.f_code.co_name == "__eq__":
        frame = frame.f_back
    code = frame.f_code
    return code.co_filename.startswith(JAX_FOLDER) and code.co_code[frame.f_lasti] not in _COMPARING


# A size as an array in a trace.
size_p = Primitive("size")


class Dim:
    """Made by `Scope.symbol`, and by arithmetic. In a trace it stands in for a Python int."""

    __slots__ = ("_bounds", "_terms", "scope")
    __array_priority__ = 1000
    dtype = np.dtype(np.int64)

    def __init__(self, scope: Scope, terms: _Terms) -> None:
        self.scope, self._terms = scope, terms
        self._bounds: tuple[float, float] | None = None

    @property
    def name(self) -> str | None:
        """That of a bare symbol."""
        (product, times), *others = self._terms.items()
        if others or times != 1 or len(product) != 1:
            return None
        atom = self.scope._atoms[product[0]]
        return atom.first if atom.kind == "symbol" else None

    def symbols(self) -> frozenset[Dim]:
        found: set[Any] = set()
        for number in {number for product in self._terms for number in product}:
            kind, first, second, _, _ = self.scope._atoms[number]
            found |= {self.scope._size({(number,): 1})} if kind == "symbol" else symbols(first) | symbols(second)
        return frozenset(found)

    def bounds(self) -> tuple[float, float]:
        if self._bounds is None:
            self._bounds = _lowest(self), -_lowest(-self)
        return self._bounds

    def _operations(self) -> list[tuple[int, int, _Atom]]:
        """The number, coefficient and atom of each term that is a lone operation."""
        atoms = self.scope._atoms
        lone = ((product[0], times) for product, times in self._terms.items() if len(product) == 1)
        return [(number, times, atoms[number]) for number, times in lone if atoms[number].kind != "symbol"]

    __add__, __radd__ = _arithmetic(_sum, operator.add)
    __sub__, __rsub__ = _arithmetic(lambda a, b: _sum(a, b, -1), operator.sub)
    __mul__, __rmul__ = _arithmetic(_product, operator.mul)
    __floordiv__, __rfloordiv__ = _arithmetic(_quotient, operator.floordiv)
    __mod__, __rmod__ = _arithmetic(lambda a, b: a - a // b * b, operator.mod)
    __divmod__, __rdivmod__ = _arithmetic(lambda a, b: (a // b, a % b), divmod)
    __truediv__, __rtruediv__ = _arithmetic(None, operator.truediv)
    __ge__ = _ordering(operator.ge, 1, 0, math.ceil)
    __gt__ = _ordering(operator.gt, 1, 1, math.floor)
    __le__ = _ordering(operator.le, -1, 0, math.floor)
    __lt__ = _ordering(operator.lt, -1, 1, math.ceil)
    # JAX's names.
    max = rmax = maximum
    min = rmin = minimum

    def __neg__(self) -> Size:
        return _product(self, -1)

    def __pos__(self) -> Dim:
        return self

    def __abs__(self) -> Size:
        return maximum(self, -self)

    def __pow__(self, power: Any) -> Any:
        if type(power) is int and power >= 0:
            return math.prod([self] * power)
        return (self * 1.0) ** power

    def __rpow__(self, base: Any) -> Any:
        return base ** int(self)

    def __eq__(self, other: object) -> Any:
        if other is self:
            return True
        known = _as_size(int(other) if isinstance(other, float | np.floating) and other.is_integer() else other)
        if known is None:
            return self.dimension_as_value() == other if type(other) is np.ndarray else NotImplemented
        if known.scope is not self.scope if isinstance(known, Dim) else self.bounds()[0] > known:
            return False
        difference = self - known
        low, high = bounds(difference)
        if low == high or not low <= 0 <= high:
            return low == high == 0
        return not _is_asked_by_a_cache() and self.scope.decide(Condition(difference, "=="))

    def __bool__(self) -> bool:
        return not self == 0  # noqa: SIM201

    def __hash__(self) -> int:
        self.scope.on_hash(self)
        return id(self) >> 4

    def __int__(self) -> int:
        return self.scope.value(self)

    def __float__(self) -> float:
        return float(self.scope.value(self))

    def __index__(self) -> int:
        """Always raises, for that is how JAX tells a symbolic size."""
        self.scope.on_conversion(self)
        raise self.scope._noted(Undecided("A number is needed, but this size is not known.", self))

    def __round__(self) -> Dim:
        return self

    __ceil__ = __floor__ = __trunc__ = __copy__ = __round__

    def __deepcopy__(self, memo: Any) -> Dim:
        return self

    def dimension_as_value(self) -> jax.Array:
        self.scope.on_conversion(self)
        return size_p.bind(size=self)  # type: ignore[no-any-return]

    __jax_array__ = dimension_as_value

    @property
    def aval(self) -> Any:
        return jax.typeof(0)

    def __repr__(self) -> str:
        def shown(number: int, is_alone: bool) -> str:
            kind, first, second, _, _ = self.scope._atoms[number]
            if kind != "//":
                return str(first) if kind == "symbol" else f"{kind}({first}, {second})"
            text = " // ".join(f"({each})" if " " in str(each) else str(each) for each in (first, second))
            return text if is_alone else f"({text})"

        parts = []
        for product, times in sorted(self._terms.items(), key=lambda term: (not term[0], term[1] < 0, term[0])):
            factors = [shown(number, times == 1 and len(product) == 1) for number in product]
            scale = [str(abs(times))] if abs(times) != 1 or not product else []
            parts.append(("- " if times < 0 else "+ ") + " * ".join(scale + factors))
        text = " ".join(parts)
        return text[2:] if text[0] == "+" else "-" + text[2:]


size_p.def_abstract_eval(lambda size: size.aval)
size_p.def_impl(lambda size: np.int64(int(size)))
register_hitype(Dim, lambda size: size.aval)
