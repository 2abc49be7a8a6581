"""Matches the Python values that two paths through a function leave in its variables."""

from __future__ import annotations

from collections.abc import Callable
from types import CellType
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.dispatch.convert import as_tensor, from_host
from .._core.tensor import Tensor
from .._core.tracing.region import Untraceable
from .._nests import children, rebuilt


class _Undefined:
    def __repr__(self) -> str:
        return "<undefined>"


UNDEFINED = _Undefined()
_NUMBERS = (bool, int, float)


class Mismatch(Untraceable):
    """Two paths leave values that no tensor can choose between. Paddle refuses this too."""


def contents(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return UNDEFINED


def is_data(value: Any) -> bool:
    return isinstance(value, Tensor) or type(value) in _NUMBERS


def filled_like(value: Any, like: Tensor) -> Tensor:
    """A Python number, or zeros for an undefined value, in the type of `like`."""
    kind = like._unwatched_value()
    number = False if value is UNDEFINED else value
    if dtypes.promote_scalar(kind.dtype, number) != kind.dtype:
        raise Untraceable(f"a variable that is {value!r} on one path and an {kind.dtype.name} tensor on another")
    return from_host(np.full(kind.shape, number, kind.dtype))


def same_type(a: Tensor, b: Tensor) -> bool:
    return a.shape == b.shape and a.dtype == b.dtype


def merged(a: Any, b: Any, choose: Callable[[Any, Any], Any]) -> Any:
    """The structure that `a` and `b` share, with `choose` of each pair of tensors or numbers that differ."""
    if a is b or (type(a) is type(b) and type(a) in (*_NUMBERS, str) and a == b):
        return a
    left, right = children(a), children(b)
    if a is UNDEFINED or b is UNDEFINED:
        items = left if b is UNDEFINED else right
        defined = a if b is UNDEFINED else b
        if items is not None:
            pairs = [(item, b) if b is UNDEFINED else (a, item) for item in items]
            return rebuilt(defined, [merged(*pair, choose) for pair in pairs])
        return choose(a, b) if isinstance(defined, Tensor) else defined
    if left is not None and right is not None and type(a) is type(b) and len(left) == len(right):
        if not isinstance(a, dict) or list(a) == list(b):
            return rebuilt(a, [merged(*pair, choose) for pair in zip(left, right)])
    elif is_data(a) and is_data(b):
        return choose(a, b)
    kind = Mismatch if isinstance(a, str) or isinstance(b, str) else Untraceable
    shown = [repr(each) if isinstance(each, str) else type(each).__name__ for each in (a, b)]
    raise kind(f"a variable that is {shown[0]} on one path and {shown[1]} on another")


def as_tensors(a: Any, b: Any) -> tuple[Tensor, Tensor]:
    """A pair from `merged` as two tensors of one type."""
    if not isinstance(a, Tensor) and not isinstance(b, Tensor):
        like = as_tensor(a + b if type(a) is not type(b) else a)
        return filled_like(a, like), filled_like(b, like)
    a, b = a if isinstance(a, Tensor) else filled_like(a, b), b if isinstance(b, Tensor) else filled_like(b, a)
    if not same_type(a, b):
        kinds = [f"{each._unwatched_value().dtype.name}{list(each.shape)}" for each in (a, b)]
        raise Untraceable(f"a variable that is {kinds[0]} on one path and {kinds[1]} on another")
    return a, b
