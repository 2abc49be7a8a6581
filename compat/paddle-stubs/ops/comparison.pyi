# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def allclose(x: Tensor, y: Tensor, rtol: float | Tensor = 1e-05, atol: float | Tensor = 1e-08, equal_nan: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether `isclose` holds throughout, as a 0-D tensor.'
def eq(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element.'
def equal(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x == y`, element by element.'
def equal_all(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
def ge(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element.'
def greater(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
def greater_equal(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x >= y`, element by element.'
def greater_than(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
def gt(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x > y`, element by element.'
def is_complex(x: Tensor, *, out: Any = None) -> bool: 'Whether the dtype is complex.'
def is_floating_point(x: Tensor, *, out: Any = None) -> bool: 'Whether the dtype is a real floating-point one.'
def is_integer(x: Tensor, *, out: Any = None) -> bool: 'Whether the dtype is an integer one, which bool is not.'
def isclose(x: Tensor, y: Tensor, rtol: float | Tensor = 1e-05, atol: float | Tensor = 1e-08, equal_nan: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`abs(x - y) <= atol + rtol * abs(y)`, element by element.'
def isfinite(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are neither infinite nor NaN.'
def isinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are infinite.'
def isnan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are NaN.'
def isneginf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are negative infinity.'
def isposinf(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements are positive infinity.'
def isreal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have no imaginary part.'
def le(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element.'
def less(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
def less_equal(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x <= y`, element by element.'
def less_than(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
def lt(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x < y`, element by element.'
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x` with `value`, converted to its dtype, where `mask` is not zero.'
def ne(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element.'
def not_equal(x: Tensor | float | Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x != y`, element by element.'
def signbit(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Which elements have their sign bit set, as -0.0 has.'
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Any: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.'
def where_(condition: Tensor, x: Tensor | None = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`where`, written to `x`.'
def __getattr__(name: str) -> Any: ...
