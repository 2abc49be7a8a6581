"""Pooling and stft as float64 numpy loops, written without the package's geometry."""

import itertools
import math

import numpy as np


def sliding_spans(size, kernel, stride, padding, ceil_mode):
    before, after = padding
    count = (math.ceil if ceil_mode else math.floor)((size + before + after - kernel) / stride) + 1
    return [(i * stride - before, i * stride - before + kernel) for i in range(count)]


def adaptive_spans(size, count):
    return [(math.floor(i * size / count), math.ceil((i + 1) * size / count)) for i in range(count)]


def _windows(spans):
    """Each output position, its spans, and the slices that cut its window from a `[n, c, *space]` array."""
    for place in itertools.product(*(range(len(axis)) for axis in spans)):
        own = [axis[i] for axis, i in zip(spans, place)]
        yield (..., *place), own, (..., *(slice(max(start, 0), max(stop, 0)) for start, stop in own))


def max_pool(x, spans, lowest, cotangent):
    """The maxima, their flat indices and the gradient."""
    shape = x.shape[:2] + tuple(map(len, spans))
    y, indices, gradient = np.full(shape, lowest), np.full(shape, -1), np.zeros(x.shape)
    positions = np.arange(math.prod(x.shape[2:])).reshape(x.shape[2:])
    for place, _, window in _windows(spans):
        for plane in np.ndindex(x.shape[:2]):
            values, output = x[plane][window].ravel(), plane + place[1:]
            if values.size and values.max() > lowest:
                y[output], indices[output] = values.max(), positions[window].ravel()[values.argmax()]
                gradient[plane].flat[indices[output]] += cotangent[output]
    return y, indices, gradient


def avg_pool(x, spans, limits, cotangent):
    """The means and the gradient. On each axis, a window counts what lies within `limits`."""
    y, gradient = np.zeros(x.shape[:2] + tuple(map(len, spans))), np.zeros(x.shape)
    space = tuple(range(2, x.ndim))
    for place, own, window in _windows(spans):
        count = math.prod(min(stop, high) - max(start, low) for (start, stop), (low, high) in zip(own, limits))
        with np.errstate(invalid="ignore", divide="ignore"):
            y[place] = x[window].sum(space) / count
            gradient[window] += np.expand_dims(cotangent[place], space) / count
    return y, gradient


def stft(x, window, n_fft, hop, center, pad_mode, onesided, cotangent=None):
    """The spectrum and, given a cotangent in JAX's convention, the gradients of `x` and `window`."""
    source = np.arange(1, x.shape[-1] + 1)  # Which sample each padded position holds; 0 is none.
    if center:
        source = np.pad(source, n_fft // 2, pad_mode)
    extended = np.pad(x, ((0, 0), (1, 0)))
    bins = np.arange(n_fft // 2 + 1 if onesided else n_fft)
    basis = np.exp(-2j * np.pi * np.outer(np.arange(n_fft), bins) / n_fft)
    frames = [source[start : start + n_fft] for start in range(0, source.size - n_fft + 1, hop)]
    spectrum = np.stack([(extended[:, frame] * window) @ basis for frame in frames], -1)
    if cotangent is None:
        return spectrum
    x_gradient, window_gradient = np.zeros(extended.shape, complex), np.zeros(n_fft, complex)
    for time, frame in enumerate(frames):
        back = cotangent[..., time] @ basis.T
        np.add.at(x_gradient, (slice(None), frame), back * window)
        window_gradient += (back * extended[:, frame]).sum(0)
    x_gradient = x_gradient[:, 1:] if np.iscomplexobj(x) else x_gradient[:, 1:].real
    return spectrum, x_gradient, window_gradient if np.iscomplexobj(window) else window_gradient.real
