# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def angle(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The argument in radians. Its gradient at 0 is 0.'
def complex(real: Tensor, imag: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`real + 1j * imag`.'
def conj(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex conjugate.'
def imag(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The imaginary part.'
def polar(abs: Tensor, angle: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`abs * exp(1j * angle)`.'
def real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The real part.'
def __getattr__(name: str) -> Any: ...
