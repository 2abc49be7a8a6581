"""The short-time Fourier transform and its transposes in plain JAX."""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from pallas_kernels._geometry import Frames

_MOST_SHIFTS = 16  # With more overlap than this, a scatter adds the frames up instead of shifted copies.


def stft(x: jax.Array, window: jax.Array, *, frames: Frames) -> jax.Array:
    return transform(_framed(x.astype(window.dtype), frames) * window[None, None], frames)


def signal_gradient(spectrum: jax.Array, window: jax.Array, *, frames: Frames, dtype: np.dtype) -> jax.Array:
    padded = _overlap_add(transform_transpose(spectrum, frames, window.dtype) * window[None, None], frames)
    pad, length = frames.pad, frames.length
    x = padded[:, pad : pad + length]
    if frames.reflect:
        x += jnp.pad(lax.rev(padded[:, :pad], [1]), ((0, 0), (1, length - pad - 1)))
        x += jnp.pad(lax.rev(padded[:, pad + length :], [1]), ((0, 0), (length - pad - 1, 1)))
    return x.astype(dtype)


def window_gradient(spectrum: jax.Array, x: jax.Array, *, frames: Frames, dtype: np.dtype) -> jax.Array:
    return (transform_transpose(spectrum, frames, dtype) * _framed(x.astype(dtype), frames)).sum((0, 1))


def transform(framed: jax.Array, frames: Frames) -> jax.Array:
    """From `[batch, frame, sample]` to `[batch, bin, frame]`."""
    return (jnp.fft.rfft if frames.onesided else jnp.fft.fft)(framed).swapaxes(1, 2)


def transform_transpose(spectrum: jax.Array, frames: Frames, dtype: np.dtype) -> jax.Array:
    """The transpose of `transform` on frames of `dtype`. As everywhere in JAX, it does not conjugate."""
    spectrum = spectrum.swapaxes(1, 2)
    if not frames.onesided:
        framed = jnp.fft.fft(spectrum)
        return framed if jnp.issubdtype(dtype, jnp.complexfloating) else framed.real
    # irfft counts every bin twice, except those that are their own mirror image and must be real.
    unpaired = (2 * np.arange(frames.bins) % frames.n_fft == 0)[None, None]
    real = spectrum.real * np.where(unpaired, frames.n_fft, frames.n_fft / 2).astype(dtype)
    imaginary = spectrum.imag * np.where(unpaired, 0, -frames.n_fft / 2).astype(dtype)
    return jnp.fft.irfft(lax.complex(real, imaginary), frames.n_fft)


def _starts(frames: Frames) -> jax.Array:
    beyond_int32 = isinstance(frames.length, int) and frames.length + frames.n_fft >= 2**31
    return lax.iota(np.int64 if beyond_int32 else np.int32, frames.count)[:, None] * frames.hop


def _framed(x: jax.Array, frames: Frames) -> jax.Array:
    pad = frames.pad
    if frames.reflect:
        x = jnp.concatenate([lax.rev(x[:, 1 : pad + 1], [1]), x, lax.rev(x[:, -pad - 1 : -1], [1])], 1)
    elif pad:
        x = jnp.pad(x, ((0, 0), (pad, pad)))
    # Gathering whole frames copies runs of memory; an index per sample is several times slower.
    numbers = lax.GatherDimensionNumbers(offset_dims=(0, 2), collapsed_slice_dims=(), start_index_map=(1,))
    return lax.gather(x, _starts(frames), numbers, (x.shape[0], frames.n_fft), mode="clip")


def _overlap_add(framed: jax.Array, frames: Frames) -> jax.Array:
    """The padded signal that is the sum of the frames, each at its place."""
    length = frames.length + 2 * frames.pad
    shifts = -(-frames.n_fft // frames.hop)
    if shifts > _MOST_SHIFTS or frames.hop > frames.n_fft:
        numbers = lax.ScatterDimensionNumbers((0, 2), (), (1,))
        return lax.scatter_add(
            jnp.zeros((framed.shape[0], length), framed.dtype), _starts(frames), framed, numbers
        )
    hops = [framed[:, :, shift * frames.hop : (shift + 1) * frames.hop] for shift in range(shifts)]
    placed = [
        jnp.pad(hop, ((0, 0), (shift, shifts - shift), (0, frames.hop - hop.shape[2])))
        for shift, hop in enumerate(hops)
    ]
    return lax.collapse(sum(placed[1:], placed[0]), 1, 3)[:, :length]
