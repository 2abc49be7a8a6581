# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def fft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The spectrum of a signal, along one axis.'
def fft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The spectrum of a signal, along two axes.'
def fftfreq(n: int, d: float = 1.0, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'The frequency of each bin of `fft`, for `n` samples that are `d` apart.'
def fftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The spectrum of a signal, along `axes`: by default all, or the last `len(s)`.'
def fftshift(x: Tensor, axes: int | Sequence[int] | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Move the zero frequency to the centre of `axes`, by default all.'
def hfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along one axis.'
def hfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along two axes.'
def hfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real spectrum of the Hermitian signal whose first half is `x`, along `axes`: by default all, or the last `len(s)`.'
def ifft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The signal that has the spectrum `x`, along one axis.'
def ifft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The signal that has the spectrum `x`, along two axes.'
def ifftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The signal that has the spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
def ifftshift(x: Tensor, axes: int | Sequence[int] | Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `fftshift`.'
def ihfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along one axis.'
def ihfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along two axes.'
def ihfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The first half of the signal that has the real spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
def irfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real signal that has the half spectrum `x`, along one axis.'
def irfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real signal that has the half spectrum `x`, along two axes.'
def irfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: 'The real signal that has the half spectrum `x`, along `axes`: by default all, or the last `len(s)`.'
def rfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: "The non-negative half of a real signal's spectrum, along one axis."
def rfft2(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = ..., norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: "The non-negative half of a real signal's spectrum, along two axes."
def rfftfreq(n: int, d: float = 1.0, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'The frequency of each bin of `rfft`, for `n` samples that are `d` apart.'
def rfftn(x: Tensor, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: str = 'backward', name: str | None = None, *, out: Any = None) -> Tensor: "The non-negative half of a real signal's spectrum, along `axes`: by default all, or the last `len(s)`."
def __getattr__(name: str) -> Any: ...
