"""Window functions, in float64. SciPy computes the rarer ones; importing it takes most of a second."""

import importlib
from typing import Any

import numpy as np

from .. import ops
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor

_NEED_PARAMETERS = ("exponential", "gaussian", "general_cosine", "general_gaussian", "general_hamming", "kaiser")
_PLAIN = ("bartlett", "blackman", "bohman", "cosine", "hamming", "hann", "nuttall", "taylor", "triang", "tukey")
_COSINE_SUMS = {"hann": (0.5, 0.5), "hamming": (0.54, 0.46), "blackman": (0.42, 0.5, 0.08)}


def _samples(window: Any, length: int, periodic: bool) -> np.ndarray:
    name, *parameters = window if isinstance(window, tuple) else (window,)
    if name not in _PLAIN + _NEED_PARAMETERS:
        raise ValueError(f"window must be one of {sorted(_PLAIN + _NEED_PARAMETERS)}, got {window!r}")
    if name in _NEED_PARAMETERS and isinstance(window, str):
        raise ValueError(f"The {name} window needs parameters; give a tuple such as ({name!r}, ...)")
    if name in _COSINE_SUMS and not parameters and type(length) is int and length > 1:
        angles = np.linspace(-np.pi, np.pi, length + bool(periodic))[:length]
        return np.sum([weight * np.cos(k * angles) for k, weight in enumerate(_COSINE_SUMS[name])], 0)  # type: ignore[no-any-return]
    return getattr(importlib.import_module("scipy.signal.windows"), name)(length, *parameters, sym=not periodic)


def get_window(
    window: str | tuple[Any, ...], win_length: int, fftbins: bool = True, dtype: DTypeLike = "float64"
) -> Tensor:
    """The window of this name, or of `(name, *parameters)` as in SciPy. Periodic if `fftbins`, else symmetric."""
    return ops.to_tensor(_samples(window, win_length, fftbins), dtype)


def _window_tensor(
    samples: np.ndarray,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The keyword arguments of the named windows. `layout` and `pin_memory` change no value."""
    return ops.to_tensor(samples, dtype, device, stop_gradient=not requires_grad)


def bartlett_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    """A triangle with zeros at its ends. `options` are `dtype`, `device` and `requires_grad`."""
    return _window_tensor(_samples("bartlett", window_length, periodic), **options)


def blackman_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    """`0.42 - 0.5 cos(t) + 0.08 cos(2t)` over one period, with the options of `bartlett_window`."""
    return _window_tensor(_samples("blackman", window_length, periodic), **options)


def hamming_window(
    window_length: int, periodic: bool = True, alpha: float = 0.54, beta: float = 0.46, **options: Any
) -> Tensor:
    """`alpha - beta cos(t)` over one period, with the options of `bartlett_window`."""
    return _window_tensor(_samples(("general_cosine", [alpha, beta]), window_length, periodic), **options)


def hann_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    """`0.5 - 0.5 cos(t)` over one period, with the options of `bartlett_window`."""
    return _window_tensor(_samples("hann", window_length, periodic), **options)


def kaiser_window(window_length: int, periodic: bool = True, beta: float = 12.0, **options: Any) -> Tensor:
    """`i0(beta sqrt(1 - t**2)) / i0(beta)` for t from -1 to 1, with the options of `bartlett_window`."""
    return _window_tensor(_samples(("kaiser", beta), window_length, periodic), **options)
