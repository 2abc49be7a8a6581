"""Discrete Fourier transforms.

`n` or `s` is the length of the signal along each transformed axis; the input is cut or padded with zeros to fit.
`norm` says which direction divides by that length: "backward", "forward", or "ortho" for its root in both.
"""

from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from ._core import dtypes
from ._core.access import dtype_of
from ._core.dispatch import checks
from ._core.dispatch.convert import as_tensor
from ._core.dispatch.op import Array, Ints, convert_dtype, op
from ._core.dispatch.registry import api
from ._core.dtypes import DTypeLike
from ._core.ir.dim import Dim
from ._core.tensor import Tensor
from .ops.construction import to_tensor

__all__ = [
    "fft", "fft2", "fftfreq", "fftn", "fftshift", "hfft", "hfft2", "hfftn", "ifft", "ifft2", "ifftn", "ifftshift",
    "ihfft", "ihfft2", "ihfftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2", "rfftfreq", "rfftn",
]  # fmt: skip

Sizes = Sequence[int] | None
_NORMS = ("backward", "forward", "ortho")
# The complex transform that goes with each kind, along all axes but the last.
_ALONG_OTHER_AXES = {"fft": "fft", "rfft": "fft", "hfft": "fft", "ifft": "ifft", "irfft": "ifft", "ihfft": "ifft"}


def _checked_axes(kind: str, ndim: int, sizes: Sizes, axes: Sizes) -> list[int]:
    if axes is None:
        axes = range(-(ndim if sizes is None else len(sizes)), 0)
    resolved = [checks.axis_index(axis, ndim, kind) for axis in axes]
    if not ndim or not resolved or len(set(resolved)) < len(resolved):
        raise ValueError(f"{kind}: expected distinct axes of a {ndim}-D Tensor, got {list(axes)}")
    if sizes is not None and (len(sizes) != len(resolved) or min(sizes) < 1):
        raise ValueError(f"{kind}: expected {len(resolved)} positive lengths, got {list(sizes)}")
    return resolved


@op
def _fourier(x: Array, kind: str, sizes: Ints | None, axes: Ints | None, norm: str) -> Array:
    if norm not in _NORMS:
        raise ValueError(f"{kind}: norm must be one of {', '.join(_NORMS)}, got {norm!r}")
    if kind in ("rfft", "ihfft") and x.dtype in dtypes.COMPLEXES:
        raise RuntimeError(f"(NotFound) {kind} needs a real Tensor, got {x.dtype}")
    axes = _checked_axes(kind, x.ndim, sizes, axes)
    names = [_ALONG_OTHER_AXES[kind]] * (len(axes) - 1) + [kind]
    steps = list(zip(names, sizes or [None] * len(axes), axes))
    x = x.astype(dtypes.FLOAT32) if x.dtype.itemsize < 4 else x
    # A transform from real values must come first, and one to real values last.
    for name, size, axis in steps if kind in ("irfft", "hfft") else reversed(steps):
        x = getattr(jnp.fft, name)(x, size, axis, norm)
    return x


def _along_many(kind: str, x: Tensor, s: Sizes, axes: Sizes, norm: str) -> Tensor:
    x = as_tensor(x)
    if dtype_of(x) not in dtypes.INEXACT:
        x = convert_dtype(x, dtypes.default_float())
    return _fourier(x, kind, s, axes, norm)


def _transforms(kind: str, meaning: str) -> list[Any]:
    """The public functions of one kind: along one axis, two axes and any number."""

    def one(
        x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None
    ) -> Tensor:
        if not isinstance(axis, int | np.integer) or not isinstance(n, int | np.integer | Dim | None):
            raise ValueError(f"{kind}: n and axis must be integers, got {n!r} and {axis!r}")
        return _along_many(kind, x, None if n is None else [n], [axis], norm)

    def two(
        x: Tensor, s: Sizes = None, axes: Sizes = (-2, -1), norm: str = "backward", name: str | None = None
    ) -> Tensor:
        if any(each is not None and (not isinstance(each, Sequence) or len(each) != 2) for each in (s, axes)):
            raise ValueError(f"{kind}2: s and axes must each hold two integers, got {s!r} and {axes!r}")
        return _along_many(kind, x, s, axes, norm)

    def many(
        x: Tensor, s: Sizes = None, axes: Sizes = None, norm: str = "backward", name: str | None = None
    ) -> Tensor:
        return _along_many(kind, x, s, axes, norm)

    forms: list[tuple[Any, str, str]] = [
        (one, "", "one axis"),
        (two, "2", "two axes"),
        (many, "n", "`axes`: by default all, or the last `len(s)`"),
    ]
    for function, suffix, where in forms:
        function.__name__ = function.__qualname__ = kind + suffix
        function.__doc__ = f"{meaning}, along {where}."
    return [api(function) for function, _, _ in forms]


fft, fft2, fftn = _transforms("fft", "The spectrum of a signal")
ifft, ifft2, ifftn = _transforms("ifft", "The signal that has the spectrum `x`")
rfft, rfft2, rfftn = _transforms("rfft", "The non-negative half of a real signal's spectrum")
irfft, irfft2, irfftn = _transforms("irfft", "The real signal that has the half spectrum `x`")
hfft, hfft2, hfftn = _transforms("hfft", "The real spectrum of the Hermitian signal whose first half is `x`")
ihfft, ihfft2, ihfftn = _transforms("ihfft", "The first half of the signal that has the real spectrum `x`")


def _frequencies(name: str, n: int, d: float, dtype: Any, device: Any, requires_grad: bool) -> Tensor:
    if n * d == 0:
        raise ValueError(f"{name}: n and d must not be zero")
    return to_tensor(getattr(np.fft, name)(n, d), dtype or dtypes.default_float(), device, not requires_grad)


@api
def fftfreq(
    n: int,
    d: float = 1.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: Any = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `fft`, for `n` samples that are `d` apart."""
    return _frequencies("fftfreq", n, d, dtype, device, requires_grad)


@api
def rfftfreq(
    n: int,
    d: float = 1.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: Any = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `rfft`, for `n` samples that are `d` apart."""
    return _frequencies("rfftfreq", n, d, dtype, device, requires_grad)


@op
def fftshift(x: Array, axes: Ints | None = None, name: str | None = None) -> Array:
    """Move the zero frequency to the centre of `axes`, by default all."""
    return jnp.fft.fftshift(x, axes)


@op
def ifftshift(x: Array, axes: Ints | None = None, name: str | None = None) -> Array:
    """The inverse of `fftshift`."""
    return jnp.fft.ifftshift(x, axes)
