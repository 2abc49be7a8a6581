"""The short-time Fourier transform, its primitives and their derivatives."""

import functools
import math
import operator
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import ad, batching
from jax.typing import ArrayLike

from pallas_kernels import _stft_twins as twins
from pallas_kernels._dispatch import MOST_ELEMENTS, define, mapped_axis_first
from pallas_kernels._geometry import Frames


def stft(
    x: ArrayLike,
    n_fft: int,
    hop_length: int | None = None,
    window: ArrayLike | None = None,
    *,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
) -> jax.Array:
    """`out[..., k, t] = sum(window[n] * x[..., t * hop_length + n] * exp(-2j * pi * k * n / n_fft))` over n.

    `hop_length` defaults to `n_fft // 4` and `window` to ones; a shorter window is centred in `n_fft`. `center`
    first adds `n_fft // 2` samples at each end, by `pad_mode` "reflect" or "constant". `normalized` scales by
    `n_fft ** -0.5`. `onesided` keeps bins 0 to `n_fft // 2`, and is the default unless `x` or `window` is
    complex. The result has the precision of `x`, and at least complex64.
    """
    x = jnp.asarray(x)
    if x.ndim == 0:
        raise ValueError("stft: x must have at least one axis, got a scalar")
    if not jnp.issubdtype(x.dtype, jnp.inexact):
        raise TypeError(f"stft: x must be floating point or complex, got {x.dtype}")
    n_fft = _positive("n_fft", n_fft)
    hop = _positive("hop_length", n_fft // 4 if hop_length is None else hop_length)
    window = _full_window(window, n_fft, x.dtype)
    is_complex = jnp.iscomplexobj(window)
    if onesided and is_complex:
        raise ValueError("stft: onesided must be False when x or window is complex")
    if pad_mode not in ("reflect", "constant"):
        raise ValueError(f"stft: pad_mode must be 'reflect' or 'constant', got {pad_mode!r}")

    *batch, length = x.shape
    pad = n_fft // 2 if center else 0
    reflect = pad > 0 and pad_mode == "reflect"
    if length + 2 * pad < n_fft or (reflect and length <= pad):
        raise ValueError(f"stft: n_fft={n_fft} is too large for a signal of {length} samples")
    frames = Frames(length, n_fft, hop, pad, reflect, not is_complex if onesided is None else bool(onesided))
    if normalized:
        window = window * n_fft**-0.5
    signals = x.reshape(math.prod(batch), length).astype(window.dtype if is_complex else x.dtype)
    spectra = stft_p.bind(_varying_like(signals, window), _varying_like(window, signals), frames=frames)
    return spectra.reshape(*batch, frames.bins, frames.count)


def _varying_like(x: jax.Array, other: jax.Array) -> jax.Array:
    """Under `shard_map`, operands must vary over the same axes; the cast's transpose sums the gradient."""
    missing = jax.typeof(other).manual_axis_type.varying - jax.typeof(x).manual_axis_type.varying
    return jax.lax.pcast(x, tuple(sorted(missing)), to="varying") if missing else x


def _positive(name: str, value: int) -> int:
    try:
        value = operator.index(value)
    except TypeError:
        raise TypeError(f"stft: {name} must be an integer, got {value!r}") from None
    if value < 1:
        raise ValueError(f"stft: {name} must be positive, got {value}")
    return value


def _full_window(window: ArrayLike | None, n_fft: int, signal_dtype: np.dtype) -> jax.Array:
    """The window at length `n_fft`, in the dtype that the transform is computed in."""
    dtype = jnp.promote_types(signal_dtype, np.float32)
    if window is None:
        return jnp.ones(n_fft, dtype)
    window = jnp.asarray(window)
    if window.ndim != 1 or not 0 < window.size <= n_fft:
        raise ValueError(f"stft: window must be 1-D with 1 to n_fft={n_fft} elements, got shape {window.shape}")
    window = window.astype(jnp.promote_types(dtype, np.complex64) if jnp.iscomplexobj(window) else dtype)
    spare = n_fft - window.size
    return jnp.pad(window, (spare // 2, spare - spare // 2)) if spare else window


def _spectrum(x: Any, window: Any, *, frames: Frames) -> Any:
    dtype = jnp.promote_types(window.dtype, np.complex64)
    return _like(x, (frames.bins, frames.count), dtype)


def _signal(spectrum: Any, window: Any, *, frames: Frames, dtype: np.dtype) -> Any:
    return _like(spectrum, (frames.length,), dtype)


def _like(array: Any, trailing: tuple[int, ...], dtype: np.dtype) -> Any:
    """An abstract array with the batch axis of `array`, sharded in the same way."""
    spec = jax.P(*array.sharding.spec[:1], *[None] * len(trailing))
    shape = (array.shape[0], *trailing)
    return array.update(shape=shape, dtype=dtype, weak_type=False, sharding=array.sharding.update(spec=spec))


def _declines(data: Any, window: Any, *, frames: Frames, **_: Any) -> str:
    if data.shape[0] * max(frames.count * frames.n_fft, 2 * frames.length + frames.n_fft) > MOST_ELEMENTS:
        return "the frames are too many for 32-bit indices"
    return "there is no kernel for complex signals" if window.dtype.kind == "c" else ""


stft_p = define("stft", twin=twins.stft, kernel="stft.stft", result=_spectrum, declines=_declines)
# The transpose of `stft_p` in its signal, whose dtype is a parameter.
signal_gradient_p = define(
    "stft_transpose", twin=twins.signal_gradient, kernel="stft.signal_gradient", result=_signal, declines=_declines
)


def _transpose_stft(cotangent: Any, x: Any, window: Any, *, frames: Frames) -> list[Any]:
    cotangent = ad.instantiate_zeros(cotangent)
    if ad.is_undefined_primal(x):
        return [signal_gradient_p.bind(cotangent, window, frames=frames, dtype=x.aval.dtype), None]
    return [None, twins.window_gradient(cotangent, x, frames=frames, dtype=window.aval.dtype)]


def _transpose_gradient(cotangent: Any, spectrum: Any, window: Any, *, frames: Frames, dtype: Any) -> list[Any]:
    cotangent = ad.instantiate_zeros(cotangent)
    if ad.is_undefined_primal(spectrum):
        return [stft_p.bind(cotangent, window, frames=frames), None]
    return [None, twins.window_gradient(spectrum, cotangent, frames=frames, dtype=window.aval.dtype)]


def _batch(primitive: Primitive, operands: Sequence[Any], axes: Sequence[int | None], **params: Any) -> Any:
    if axes[1] is not None:  # The kernels take one window for the whole batch.
        bind = functools.partial(primitive.bind, **params)
        return jax.lax.map(lambda pair: bind(*pair), mapped_axis_first(operands, axes)), 0
    (data,) = mapped_axis_first(operands[:1], axes[:1])
    result = primitive.bind(jax.lax.collapse(data, 0, 2), operands[1], **params)
    return result.reshape(*data.shape[:2], *result.shape[1:]), 0


def _define_bilinear(primitive: Primitive, transpose: Any) -> None:
    ad.defjvp(
        primitive,
        lambda tangent, _, window, **params: primitive.bind(tangent, window, **params),
        lambda tangent, data, _, **params: primitive.bind(data, tangent, **params),
    )
    ad.primitive_transposes[primitive] = transpose
    batching.primitive_batchers[primitive] = functools.partial(_batch, primitive)


_define_bilinear(stft_p, _transpose_stft)
_define_bilinear(signal_gradient_p, _transpose_gradient)
