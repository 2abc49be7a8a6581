"""Rules for Fourier transforms and frames."""

from __future__ import annotations

from typing import Any

from ... import fft, signal
from ._rules import Call, call, direct, rewrite

direct("frame", "X ; frame_length hop_length axis", signal.frame)
direct("overlap_add", "X ; hop_length axis", signal.overlap_add)


@rewrite("fft_c2c", "X")
def _fft(x: Any, *, axes: list[int], normalization: str, forward: bool) -> Call:
    return call(fft.fftn if forward else fft.ifftn, x, None, axes, normalization)


@rewrite("fft_r2c", "X")
def _fft_of_real(x: Any, *, axes: list[int], normalization: str, forward: bool, onesided: bool) -> Call:
    if not onesided:
        return _fft(x, axes=axes, normalization=normalization, forward=forward)
    return call(fft.rfftn if forward else fft.ihfftn, x, None, axes, normalization)


@rewrite("fft_c2r", "X")
def _fft_to_real(x: Any, *, axes: list[int], normalization: str, forward: bool, last_dim_size: int = 0) -> Call:
    if others := axes[:-1]:
        x = _fft(x, axes=others, normalization=normalization, forward=forward)
    return call(fft.hfft if forward else fft.irfft, x, last_dim_size or None, axes[-1], normalization)


@rewrite("stft", "X Window")
def _stft(x: Any, window: Any, *, n_fft: int, hop_length: int, normalized: bool, onesided: bool) -> Call:
    return call(signal.stft, x, n_fft, hop_length, None, window, False, normalized=normalized, onesided=onesided)
