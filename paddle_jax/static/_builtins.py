"""Python's and NumPy's functions of numbers, where the numbers are sizes or tensors that have no value yet."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import ops
from .._core import dtypes
from .._core.dispatch import staging
from .._core.tensor import Tensor
from ._program import leaves
from ._variable import NoValueError, UnknownSize, Variable


def _number(value: Any, dtype: np.dtype | None = None) -> Tensor:
    return ops.to_tensor(value, dtype or dtypes.default_float()).reshape([])  # type: ignore[no-any-return]


def _whole(rounding: Callable[[Tensor], Tensor]) -> Callable[[Any], Any]:
    return lambda value: value if isinstance(value, UnknownSize) else _number(rounding(value), dtypes.INT64)


def _extreme(name: str, of_tensors: Callable[[Tensor, Tensor], Tensor]) -> Callable[..., Any]:
    def extreme(*args: Any) -> Any:
        items = list(args[0] if len(args) == 1 else args)
        if not any(isinstance(each, Tensor) for each in items):
            return staging.stager().compute(name, *items) if len(items) > 1 else items[0]
        return functools.reduce(
            of_tensors, [each if isinstance(each, Tensor) else ops.to_tensor(each) for each in items]
        )

    return extreme


_FORMS: dict[Any, Callable[..., Any]] = {
    int: _whole(lambda value: value),
    float: _number,
    bool: lambda value: _number(value, dtypes.BOOL),
    abs: lambda value: abs(value) if isinstance(value, Tensor) else _FORMS[max](value, -value),
    min: _extreme("min", ops.minimum),
    max: _extreme("max", ops.maximum),
    math.ceil: _whole(ops.ceil),
    math.floor: _whole(ops.floor),
    math.sqrt: lambda value: ops.sqrt(_number(value)),
    math.log: lambda value, base=math.e: ops.log(_number(value)) / math.log(base),
    math.pow: lambda value, exponent: _number(value) ** exponent,
    math.prod: math.prod,
    np.prod: math.prod,
}


def _length(value: Any) -> int:
    if isinstance(value, list) and any(isinstance(each, Variable) and each._is_items for each in value):
        raise NotImplementedError("A list that grew in a loop on tensors has no len(); count the trips.")
    return value.shape[0] if isinstance(value, Variable) and value.ndim else len(value)


def staged(function: Any) -> Any:
    """A stand-in for `function` if it is one of these; else None."""
    if function is len:
        return _length
    form = next((each for known, each in _FORMS.items() if known is function), None)
    if form is None and (
        isinstance(function, type) or getattr(function, "__module__", None) not in ("math", "numpy")
    ):
        return None

    def call(*args: Any, **kwargs: Any) -> Any:
        if not any(map(staging.stager().is_open, leaves(args))):
            return function(*args, **kwargs)
        if form is None or kwargs:  # it would take an unknown size for -1
            raise NoValueError(
                f"`{function.__name__}` was given a size or tensor that has no value yet; use Paddle's ops."
            )
        return form(*args)

    return call
