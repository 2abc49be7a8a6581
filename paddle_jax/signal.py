"""Framing and the short-time Fourier transform."""

from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

import pallas_kernels

from ._core import dtypes
from ._core.dispatch import checks
from ._core.dispatch.op import Array, op
from ._core.dispatch.registry import api
from ._core.tensor import Tensor

__all__ = ["frame", "istft", "overlap_add", "stft"]

_LEAST_ENVELOPE = 1e-11


def _expect(holds: bool, message: str) -> None:
    if not holds:
        raise AssertionError(message)


def _check_framing(name: str, axis: int, **lengths: Any) -> None:
    if axis not in (0, -1):
        raise ValueError(f"{name}: axis must be 0 or -1, got {axis}.")
    for argument, length in lengths.items():
        if not isinstance(length, int) or length < 1:
            raise ValueError(f"{name}: {argument} must be a positive integer, got {length!r}.")


def _add_overlapping(frames: Array, hop: int) -> Array:
    """`[..., count, length]` to `[..., samples]`, as a sum of shifted hop-long pieces, with no scatter."""
    *batch, count, length = frames.shape
    pieces = -(-length // hop)
    untouched = [(0, 0)] * len(batch)
    if pieces > 16:  # too many to unroll
        positions = jnp.arange(count)[:, None] * hop + jnp.arange(length)
        return jnp.zeros((*batch, (count - 1) * hop + length), frames.dtype).at[..., positions].add(frames)
    frames = jnp.pad(frames, [*untouched, (0, 0), (0, pieces * hop - length)])
    shifted = [
        jnp.pad(frames[..., i * hop : (i + 1) * hop], [*untouched, (i, pieces - 1 - i), (0, 0)])
        for i in range(pieces)
    ]
    return lax.collapse(sum(shifted[1:], shifted[0]), len(batch))[..., : (count - 1) * hop + length]


@op
def frame(x: Array, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None) -> Array:
    """Overlapping slices: `[..., frame_length, frames]` for axis -1, `[frames, frame_length, ...]` for 0."""
    _check_framing("frame", axis, frame_length=frame_length, hop_length=hop_length)
    if x.ndim == 0 or frame_length > x.shape[axis]:
        raise ValueError(f"frame: frame_length {frame_length} exceeds axis {axis} of shape {list(x.shape)}.")
    positions = jnp.arange(0, x.shape[axis] - frame_length + 1, hop_length)[:, None] + jnp.arange(frame_length)
    return x[positions] if axis == 0 else x[..., positions.T]


@op
def overlap_add(x: Array, hop_length: int, axis: int = -1, name: str | None = None) -> Array:
    """The sum of frames, laid out as `frame` gives them, each `hop_length` after the one before."""
    _check_framing("overlap_add", axis, hop_length=hop_length)
    if x.ndim < 2:
        raise ValueError(f"(InvalidArgument) overlap_add: x must be at least 2-D, got shape {list(x.shape)}.")
    frames = jnp.moveaxis(x, (0, 1), (-2, -1)) if axis == 0 else x.swapaxes(-1, -2)
    if hop_length > frames.shape[-1]:
        raise ValueError(
            f"(InvalidArgument) overlap_add: hop_length {hop_length} exceeds the frame length {frames.shape[-1]}."
        )
    return jnp.moveaxis(_add_overlapping(frames, hop_length), -1, axis)


def _hop_and_window(
    name: str, n_fft: int, hop: int | None, win_length: int | None, window: Array | None, dtype: np.dtype
) -> tuple[int, Array]:
    hop = n_fft // 4 if hop is None else hop
    win_length = n_fft if win_length is None else win_length
    _expect(hop > 0, f"{name}: hop_length must be positive, got {hop}.")
    _expect(0 < win_length <= n_fft, f"{name}: win_length must be in (0, n_fft={n_fft}], got {win_length}.")
    if window is None:
        return hop, jnp.ones(win_length, dtype)
    _expect(
        window.shape == (win_length,), f"{name}: window must have shape [{win_length}], got {list(window.shape)}."
    )
    return hop, window


@op(method=True, floating=True)
def stft(
    x: Array,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Array | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    name: str | None = None,
) -> Array:
    """The Fourier transform of each windowed frame of `[batch?, samples]`, as `[batch?, bins, frames]`.

    The hop defaults to `n_fft // 4` and the window to ones; a short window is centred in `n_fft`. `onesided`
    defaults to True for real input.
    """
    _expect(x.ndim in (1, 2), f"stft: x must be 1-D or 2-D, got shape {list(x.shape)}.")
    _expect(0 < n_fft <= x.shape[-1], f"stft: n_fft must be in (0, {x.shape[-1]}], the length of x, got {n_fft}.")
    hop, window = _hop_and_window("stft", n_fft, hop_length, win_length, window, x.dtype)
    pad_mode = pad_mode if center else "constant"
    _expect(pad_mode in ("reflect", "constant"), f"stft: pad_mode must be reflect or constant, got {pad_mode!r}.")
    is_complex = x.dtype in dtypes.COMPLEXES or window.dtype in dtypes.COMPLEXES
    _expect(not (onesided and is_complex), "stft: onesided must be False when x or window is complex.")
    if window.dtype in (dtypes.FLOAT64, dtypes.COMPLEX128):
        x = x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT64))
    return pallas_kernels.stft(
        x, n_fft, hop, window, center=center, pad_mode=pad_mode, normalized=normalized, onesided=onesided
    )


@op
def _istft(
    x: Array,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Array | None,
    center: bool,
    normalized: bool,
    onesided: bool,
    length: int | None,
    return_complex: bool,
) -> tuple[Array, Array]:
    """The signal, and whether the squared windows cover all of it."""
    _expect(x.ndim in (2, 3), f"istft: x must be 2-D or 3-D, got shape {list(x.shape)}.")
    x = x.astype(jnp.promote_types(x.dtype, dtypes.COMPLEX64))
    hop, window = _hop_and_window("istft", n_fft, hop_length, win_length, window, x.real.dtype)
    _expect(hop <= window.size, f"istft: hop_length must not exceed win_length={window.size}, got {hop}.")
    bins = n_fft // 2 + 1 if onesided else n_fft
    _expect(x.shape[-2] == bins, f"istft: x must have {bins} bins for n_fft={n_fft}, got {x.shape[-2]}.")
    _expect(not (return_complex and onesided), "istft: return_complex needs onesided=False.")
    _expect(
        return_complex or window.dtype not in dtypes.COMPLEXES, "istft: a complex window needs return_complex."
    )

    spare = n_fft - window.size
    window = jnp.pad(window, (spare // 2, spare - spare // 2))
    spectra, norm = x.swapaxes(-1, -2), "ortho" if normalized else "backward"
    if return_complex:
        frames = jnp.fft.ifft(spectra, norm=norm)
    else:
        frames = jnp.fft.irfft(spectra[..., : n_fft // 2 + 1], n_fft, norm=norm)
    start = n_fft // 2 if center else 0
    kept = slice(start, -start or None) if length is None else slice(start, start + length)
    signal = _add_overlapping(frames * window, hop)[..., kept]
    envelope = _add_overlapping(jnp.broadcast_to(window * window, frames.shape[-2:]), hop)[kept]
    return signal / envelope, jnp.all(jnp.abs(envelope) >= _LEAST_ENVELOPE)


@api(method=True)
def istft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool = True,
    length: int | None = None,
    return_complex: bool = False,
    name: str | None = None,
) -> Tensor:
    """The least-squares inverse of `stft` with the same arguments. `length` trims the result but never pads it."""
    signal, covered = _istft(
        x, n_fft, hop_length, win_length, window, center, normalized, onesided, length, return_complex
    )
    gap = ValueError(
        "istft: the window is zero at some sample in all its frames; use center=True or a shorter hop."
    )
    return checks.require(signal, covered, gap)
