"""Python's and NumPy's functions, where they are given sizes or tensors that have no value yet."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from .. import ops
from .._core import dtypes
from .._core.dispatch import staging
from .._core.tensor import Tensor
from ..jit._runtime import OpenRange, is_traced, not_
from ._program import leaves
from ._sizes import FreeSize, NoValueError
from ._variable import Variable


def _number(value: Any, dtype: np.dtype | None = None) -> Tensor:
    """Python computes in float64, and a rounded result would show the difference."""
    source = value.variable if isinstance(value, FreeSize) and isinstance(value, float) else value
    return ops.to_tensor(source, dtype or dtypes.default_float()).reshape([])  # type: ignore[no-any-return]


def _whole(rounding: Callable[[Tensor], Tensor]) -> Callable[[Any], Any]:
    def whole(value: Any) -> Any:
        exact = _number(value, dtypes.FLOAT64) if isinstance(value, float) else value
        return value if isinstance(value, int) else _number(rounding(exact), dtypes.INT64)

    return whole


def _real(function: Callable[..., Tensor]) -> Callable[..., Any]:
    return lambda *args: FreeSize(function(*(_number(each, dtypes.FLOAT64) for each in args)))


def _extreme(name: str, of_tensors: Callable[[Tensor, Tensor], Tensor]) -> Callable[..., Any]:
    def pair(a: Any, b: Any) -> Any:
        if isinstance(a, Tensor) or isinstance(b, Tensor):
            return of_tensors(*(each if isinstance(each, Tensor) else ops.to_tensor(each) for each in (a, b)))
        return staging.stager().compute(name, a, b)

    return lambda *args: functools.reduce(pair, args[0] if len(args) == 1 else args)


def _any(conditions: Iterable[Any]) -> Any:
    found = []
    for each in conditions:
        if is_traced(each):
            found.append(_number(each, dtypes.BOOL))
        elif each:
            return True
    return functools.reduce(ops.logical_or, found) if found else False


def _all(conditions: Iterable[Any]) -> Any:
    return not_(_any(not_(_number(each, dtypes.BOOL) if is_traced(each) else each) for each in conditions))


def _is_free(*values: Any) -> bool:
    return any(isinstance(each, FreeSize) for each in leaves(values))


def _equal(a: Any, b: Any) -> Any:
    if not (isinstance(a, list | tuple) and isinstance(b, list | tuple) and _is_free(a, b)):
        return a == b
    # A list equals a tuple only if it is a shape.
    return len(a) == len(b) and a[:0] == b[:0] and _all(map(_equal, a, b))


def _contains(items: Any, item: Any) -> Any:
    is_open = isinstance(items, list | tuple | set | frozenset | dict) and _is_free(item, list(items))
    return _any(_equal(each, item) for each in items) if is_open else item in items


class _Steps(OpenRange):
    """What a `for` statement goes through in `count` steps. Other Python can only if the `bounds` have values."""

    def __init__(self, count: Any, at: Callable[[Any], Any], bounds: tuple[Any, ...] = ()) -> None:
        self.start, self.stop, self.step, self.at, self._bounds = 0, count, 1, at, bounds

    def __iter__(self) -> Iterator[int]:
        if not self._bounds or any(isinstance(each, Variable | FreeSize) for each in self._bounds):
            raise NoValueError("Only a `for` statement can go through a free size, which has no value yet.")
        return iter(range(*self._bounds))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]


def _range(*bounds: Any) -> _Steps:
    span = OpenRange(*bounds[:2], *map(operator.index, bounds[2:]))
    if len(bounds) == 1:
        return _Steps(span.stop, span.at, bounds)
    count = (span.stop - span.start + span.step - (1 if span.step > 0 else -1)) // span.step
    return _Steps(count, lambda index: index * span.step + span.start, bounds)


def _has_free_length(items: Any) -> bool:
    return isinstance(items, _Steps) or (isinstance(items, Variable) and items._sizes[:1] == (-1,))


def _steps(items: Any) -> _Steps:
    if isinstance(items, Tensor):
        return _Steps(items.shape[0], items.__getitem__)
    if isinstance(items, range):
        return _Steps(len(items), lambda index: index * items.step + items.start)
    if not isinstance(items, _Steps):
        raise NoValueError(f"A {type(items).__name__} cannot be zipped with a free size, which has no value yet.")
    return items


def _enumerate(items: _Steps, start: Any = 0) -> _Steps:
    return _Steps(items.stop, lambda index: (index + start, items.at(index)))


def _zip(*parts: _Steps, strict: bool = False) -> _Steps:
    for each in parts[1:] if strict else ():
        staging.stager().require(each.stop == parts[0].stop, True, "ValueError", "zip() was given unequal lengths")
    return _Steps(_FORMS[min]([each.stop for each in parts]), lambda index: tuple(p.at(index) for p in parts))


def _reversed(items: _Steps) -> _Steps:
    return _Steps(items.stop, lambda index: items.at(-index + (items.stop - 1)))


def _length(value: Any) -> Any:
    if isinstance(value, list) and any(isinstance(each, Variable) and each._is_items for each in value):
        raise NotImplementedError("A list that grew in a loop on tensors has no len(); count the trips.")
    if isinstance(value, _Steps):
        return _FORMS[max](value.stop, 0)
    return value.shape[0] if isinstance(value, Variable) and value.ndim else len(value)


_ALWAYS: dict[Any, Any] = {len: _length, any: _any, all: _all, operator.eq: _equal, operator.contains: _contains}
_LOOPS: dict[Any, Any] = {enumerate: _enumerate, zip: _zip, reversed: _reversed}
_FORMS: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys([int, math.trunc], _whole(lambda value: value)),
    float: lambda value: _number(value) if isinstance(value, Tensor) else value * 1.0,
    bool: lambda value: _number(value, dtypes.BOOL),
    range: _range,
    min: _extreme("min", ops.minimum),
    max: _extreme("max", ops.maximum),
    round: _whole(ops.round),
    math.ceil: _whole(ops.ceil),
    math.floor: _whole(ops.floor),
    **{getattr(math, name): _real(getattr(ops, name)) for name in ("sqrt", "exp", "log2", "log10", "pow")},
    np.ceil: _real(ops.ceil),
    np.floor: _real(ops.floor),
    math.log: _real(lambda value, *base: ops.log(value) / ops.log(*base) if base else ops.log(value)),
    **dict.fromkeys([math.prod, np.prod], math.prod),
}


def staged(function: Any) -> Any:
    """A stand-in for `function` if it is one of these; else None."""
    tables = (_ALWAYS, _LOOPS, _FORMS)
    always, loop, form = (next((each for known, each in t.items() if known is function), None) for t in tables)
    is_numerical = not isinstance(function, type) and getattr(function, "__module__", None) in ("math", "numpy")
    if always or not (loop or form or is_numerical):
        return always

    def call(*args: Any, **kwargs: Any) -> Any:
        if loop and any(map(_has_free_length, args)):
            count = 1 if function is enumerate else len(args)
            return loop(*map(_steps, args[:count]), *args[count:], **kwargs)
        if function in (min, max) and len(args) == 1 and not isinstance(args[0], Tensor):
            args = (list(args[0]),)
        if loop or not any(map(is_traced, leaves(args))):
            return function(*args, **kwargs)
        if form is None or kwargs:
            raise NoValueError(
                f"`{function.__name__}` was given a size or tensor that has no value yet; use Paddle's ops."
            )
        return form(*args)

    return call
