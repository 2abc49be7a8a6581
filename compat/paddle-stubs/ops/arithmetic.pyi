# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def add(x: Tensor, y: Any, name: str | None = None, *, alpha: float = 1, out: Any = None) -> Tensor: '`x + alpha * y`.'
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The elementwise sum of tensors of one shape.'
def atan2(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa `y`; float64 for integers.'
def copysign(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
def div(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.'
def divide(x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None, out: Any = None) -> Tensor: '`x / y`, in float32 for integers. With the `rounding_mode` "floor" or "trunc", integers stay integers.'
def floor_divide(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x / y` rounded down.'
def floor_mod(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def fmax(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, skipping NaN. A tie gives the gradient to `x`.'
def fmin(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, skipping NaN. A tie gives the gradient to `x`.'
def gcd(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The greatest common divisor, never negative.'
def heaviside(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '0 where `x` is negative, 1 where it is positive, and `y` where it is zero.'
def hypot(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt(x**2 + y**2)`, without overflow.'
def lcm(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The least common multiple, never negative.'
def ldexp(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * 2**y`, in float64 if either is and else in float32.'
def lerp(x: Tensor, y: Tensor, weight: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The point `weight` of the way from `x` to `y`.'
def logaddexp(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
def maximum(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.'
def minimum(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The smaller of each pair, or NaN if either is. A tie splits the gradient.'
def mod(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def mul(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.'
def multiply(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x * y`.'
def nextafter(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The float next to `x` in the direction of `y`.'
def pow(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x ** y`. Integers to a negative integer power are truncated, as in integer division.'
def remainder(x: Tensor, y: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x - y * floor(x / y)`, which has the sign of `y`.'
def sub(x: Tensor, y: Any, name: str | None = None, *, alpha: float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.'
def subtract(x: Tensor, y: Any, name: str | None = None, *, alpha: float = 1, out: Any = None) -> Tensor: '`x - alpha * y`.'
def true_divide(input: Tensor, other: Any, *, out: Any = None) -> Tensor: '`input / other`.'
def __getattr__(name: str) -> Any: ...
