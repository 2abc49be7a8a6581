"""Windows, the mel scale, filter banks and decibels."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np

from .. import ops
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._windows import get_window

__all__ = [
    "compute_fbank_matrix",
    "create_dct",
    "fft_frequencies",
    "get_window",
    "hz_to_mel",
    "mel_frequencies",
    "mel_to_hz",
    "power_to_db",
]

# Slaney's scale is linear up to the knee and logarithmic above it.
_HZ_PER_MEL = 200 / 3
_KNEE_HZ = 1000.0
_KNEE_MEL = _KNEE_HZ / _HZ_PER_MEL
_LOG_STEP = math.log(6.4) / 27


def _mels(hz: Array, htk: bool) -> Array:
    xp = namespace(hz)
    if htk:
        return 2595 * xp.log10(1 + hz / 700)
    above = _KNEE_MEL + xp.log(xp.maximum(hz, _KNEE_HZ) / _KNEE_HZ) / _LOG_STEP
    return xp.where(hz > _KNEE_HZ, above, hz / _HZ_PER_MEL)


def _hertz(mel: Array, htk: bool) -> Array:
    xp = namespace(mel)
    if htk:
        return 700 * (10 ** (mel / 2595) - 1)
    return xp.where(mel > _KNEE_MEL, _KNEE_HZ * xp.exp(_LOG_STEP * (mel - _KNEE_MEL)), mel * _HZ_PER_MEL)


_tensor_mels, _tensor_hertz = op(_mels, floating=True, host=True), op(_hertz, floating=True, host=True)


@api
def hz_to_mel(freq: Any, htk: bool = False) -> Any:
    """A number or tensor of frequencies on Slaney's mel scale, or on HTK's."""
    return _tensor_mels(freq, htk) if isinstance(freq, Tensor) else float(_mels(freq, htk))


@api
def mel_to_hz(mel: Any, htk: bool = False) -> Any:
    """The inverse of `hz_to_mel`."""
    return _tensor_hertz(mel, htk) if isinstance(mel, Tensor) else float(_hertz(mel, htk))


def _mel_grid(count: int, f_min: float, f_max: float, htk: bool) -> np.ndarray:
    return _hertz(np.linspace(_mels(float(f_min), htk), _mels(float(f_max), htk), count), htk)


def mel_frequencies(
    n_mels: int = 64, f_min: float = 0.0, f_max: float = 11025.0, htk: bool = False, dtype: DTypeLike = "float32"
) -> Tensor:
    """`n_mels` frequencies in Hz, evenly spaced in mels."""
    return ops.to_tensor(_mel_grid(n_mels, f_min, f_max, htk), dtype)


def fft_frequencies(sr: int, n_fft: int, dtype: DTypeLike = "float32") -> Tensor:
    """`n_fft // 2 + 1` frequencies from 0 to `sr / 2`."""
    return ops.to_tensor(np.linspace(0, sr / 2, n_fft // 2 + 1), dtype)


def compute_fbank_matrix(
    sr: int,
    n_fft: int,
    n_mels: int = 64,
    f_min: float = 0.0,
    f_max: float | None = None,
    htk: bool = False,
    norm: str | float | None = "slaney",
    dtype: DTypeLike = "float32",
) -> Tensor:
    """Triangular filters, `[n_mels, n_fft // 2 + 1]`: of unit area for "slaney", or of unit `norm`-norm."""
    edges = _mel_grid(n_mels + 2, f_min, sr / 2 if f_max is None else f_max, htk)[:, None]
    low, peak, high, bins = edges[:-2], edges[1:-1], edges[2:], np.linspace(0, sr / 2, n_fft // 2 + 1)
    filters = np.minimum((bins - low) / (peak - low), (high - bins) / (high - peak)).clip(0)
    if norm == "slaney":
        filters *= 2 / (high - low)
    elif isinstance(norm, str):
        raise ValueError(f"compute_fbank_matrix: norm must be 'slaney', a number or None, got {norm!r}")
    elif norm is not None:
        filters /= np.linalg.norm(filters, norm, axis=1, keepdims=True).clip(1e-12)
    return ops.to_tensor(filters, dtype)


def create_dct(n_mfcc: int, n_mels: int, norm: str | None = "ortho", dtype: DTypeLike = "float32") -> Tensor:
    """The `[n_mels, n_mfcc]` matrix of the type-II cosine transform."""
    if norm not in (None, "ortho"):
        raise AssertionError(f"create_dct: norm must be 'ortho' or None, got {norm!r}")
    orders = np.arange(n_mfcc)
    scale = 2 if norm is None else np.sqrt(np.where(orders == 0, 1, 2) / n_mels)
    return ops.to_tensor(scale * np.cos(np.outer(np.arange(n_mels) + 0.5, orders) * np.pi / n_mels), dtype)


@op(floating=True)
def power_to_db(spect: Array, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0) -> Array:
    """`10 log10(max(spect, amin) / ref_value)`, raised to within `top_db` of the whole tensor's peak."""
    if amin <= 0 or ref_value <= 0 or (top_db or 0) < 0:
        raise ValueError(
            f"power_to_db: amin and ref_value must be positive and top_db not negative, "
            f"got {amin}, {ref_value} and {top_db}"
        )
    decibels = 10 * jnp.log10(jnp.maximum(spect, amin)) - 10 * math.log10(max(ref_value, amin))
    return decibels if top_db is None else jnp.maximum(decibels, decibels.max(initial=-math.inf) - top_db)
