# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def bitwise_and(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x & y`.'
def bitwise_invert(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
def bitwise_left_shift(x: Tensor, y: Any, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x << y`; 0 for a shift that is negative or too wide. Arithmetic and logical left shifts are the same.'
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor: '`~x`.'
def bitwise_or(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x | y`.'
def bitwise_right_shift(x: Tensor, y: Any, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x >> y`, filling with the sign bit if `is_arithmetic` and else with zeros.'
def bitwise_xor(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x ^ y`.'
def logical_and(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where both are non-zero.'
def logical_not(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where `x` is zero.'
def logical_or(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where either is non-zero.'
def logical_xor(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Where exactly one is non-zero.'
def __getattr__(name: str) -> Any: ...
