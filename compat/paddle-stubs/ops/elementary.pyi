# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def abs(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The magnitude of each element. Its slope at 0 is 0.'
def acos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acos` of each element. Integers are computed in float32.'
def acosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`acosh` of each element. Integers are computed in float32.'
def asin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asin` of each element. Integers are computed in float32.'
def asinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`asinh` of each element. Integers are computed in float32.'
def atan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atan` of each element. Integers are computed in float32.'
def atanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`atanh` of each element. Integers are computed in float32.'
def ceil(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round up.'
def clamp(x: Tensor, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1."
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: "Limit `x` to `[min, max]`, by default the dtype's finite range. The slope at both bounds is 1."
def cos(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cos` of each element. Integers are computed in float32.'
def cosh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`cosh` of each element. Integers are computed in float32.'
def deg2rad(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Degrees as radians.'
def exp(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`exp` of each element. Integers are computed in float32.'
def expm1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.'
def floor(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round down.'
def frac(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x - trunc(x)`.'
def frexp(x: Tensor, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'A mantissa of magnitude in [0.5, 1) and an exponent of 2, both in the dtype of `x`.'
def increment(x: Tensor, value: float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Add `value` in place to a tensor of one element.'
def log(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log` of each element. Integers are computed in float32.'
def log10(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log10` of each element. Integers are computed in float32.'
def log1p(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log1p` of each element. Integers are computed in float32.'
def log2(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`log2` of each element. Integers are computed in float32.'
def nan_to_num(x: Tensor, nan: float | Tensor = 0.0, posinf: float | Tensor | None = None, neginf: float | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: "Replace NaN and the infinities; by default the latter become the dtype's extreme finite values."
def neg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
def negative(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`-x`.'
def positive(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x` itself, which must not be boolean.'
def rad2deg(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Radians as degrees.'
def reciprocal(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / x`.'
def round(x: Tensor, decimals: int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Round to `decimals` places, halves to even. Integers are left as they are.'
def rsqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / sqrt(x)`.'
def scale(x: Tensor, scale: float | Tensor = 1.0, bias: float | Tensor = 0.0, bias_after_scale: bool = True, act: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, both numbers are truncated first.'
def sgn(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.'
def sigmoid(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`1 / (1 + exp(-x))`.'
def sign(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '-1, 0 or 1; for a complex number, the point of the unit circle in its direction.'
def sin(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sin` of each element. Integers are computed in float32.'
def sinh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sinh` of each element. Integers are computed in float32.'
def sqrt(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`sqrt` of each element. Integers are computed in float32.'
def square(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`x * x`.'
def stanh(x: Tensor, scale_a: float | Tensor = 0.67, scale_b: float | Tensor = 1.7159, name: str | None = None, *, out: Any = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
def tan(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tan` of each element. Integers are computed in float32.'
def tanh(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`tanh` of each element. Integers are computed in float32.'
def trunc(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Round towards zero.'
def __getattr__(name: str) -> Any: ...
