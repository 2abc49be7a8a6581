"""Tensor's operators. There are no in-place ones: `y += 1` rebinds `y`, as in Paddle."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np

from .._core.base import tracebacks
from .._core.base.recorder import active, current
from .._core.dispatch.registry import add_method, op_behind
from .._core.tensor import Tensor
from . import arithmetic, comparison, elementary, logic

_OPERANDS = (Tensor, float, int, np.ndarray, np.generic, complex, jax.Array)
Binary = Callable[[Any, Any], Tensor]


def _bind(name: str, function: Binary, reflected: Binary | None = None) -> None:
    """Python takes over for any other operand: `x == None` is False, and `x + None` a TypeError."""
    op = op_behind(function)

    def operator(self: Tensor, other: Any) -> Any:
        try:
            if op is not None and not active and isinstance(other, _OPERANDS):
                return op.shortcut(self, other)
            if active and current.top.stager is not None:
                return current.top.stager.call(operator, (self, other), {})
            return function(self, other) if isinstance(other, _OPERANDS) else NotImplemented
        except Exception as error:
            tracebacks.hide(error)
            raise

    operator.__name__ = f"__{name}__"
    operator.__qualname__ = f"Tensor.__{name}__"
    add_method(operator.__name__, operator)
    if reflected is not None:
        _bind("r" + name, reflected)


def _swapped(function: Binary) -> Binary:
    return lambda x, y: function(y, x)


_COMMUTATIVE: dict[str, Binary] = {
    "add": arithmetic._add,
    "mul": arithmetic._multiply,
    "and": logic.bitwise_and,
    "or": logic.bitwise_or,
    "xor": logic.bitwise_xor,
}
_ORDERED: dict[str, Binary] = {
    "sub": arithmetic._subtract,
    "truediv": arithmetic._divide,
    "div": arithmetic._divide,
    "floordiv": arithmetic.floor_divide,
    "mod": arithmetic.remainder,
    "pow": arithmetic.pow,
    "lshift": logic.bitwise_left_shift,
    "rshift": logic.bitwise_right_shift,
}

for _name, _function in _COMMUTATIVE.items():
    _bind(_name, _function, _function)
for _name, _function in _ORDERED.items():
    _bind(_name, _function, _swapped(_function))
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    _bind(_name, getattr(comparison, _name))

add_method("__neg__", elementary.neg)
add_method("__pos__", elementary.positive)
add_method("__abs__", elementary.abs)
add_method("__invert__", logic.bitwise_not)
