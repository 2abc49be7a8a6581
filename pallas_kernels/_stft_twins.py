"""The short-time Fourier transform and its transposes in plain JAX."""

import jax
import jax.numpy as jnp
import numpy as np

from pallas_kernels._geometry import Frames


def stft(x: jax.Array, window: jax.Array, *, frames: Frames) -> jax.Array:
    x = jnp.pad(
        x.astype(window.dtype), ((0, 0), (frames.pad, frames.pad)), "reflect" if frames.reflect else "constant"
    )
    index = np.arange(frames.count, dtype=np.int32)[:, None] * frames.hop + np.arange(frames.n_fft, dtype=np.int32)
    return (jnp.fft.rfft if frames.onesided else jnp.fft.fft)(x[:, index] * window).swapaxes(1, 2)


def signal_gradient(spectrum: jax.Array, window: jax.Array, *, frames: Frames, dtype: np.dtype) -> jax.Array:
    x = jax.ShapeDtypeStruct((spectrum.shape[0], frames.length), dtype)
    return jax.linear_transpose(lambda x: stft(x, window, frames=frames), x)(spectrum)[0]


def window_gradient(spectrum: jax.Array, x: jax.Array, *, frames: Frames, dtype: np.dtype) -> jax.Array:
    window = jax.ShapeDtypeStruct((frames.n_fft,), dtype)
    return jax.linear_transpose(lambda window: stft(x, window, frames=frames), window)(spectrum)[0]
