"""Defaults, empty arrays and bad arguments."""

import jax
import numpy as np
import pytest

import pallas_kernels as pk

IMAGES = np.ones((2, 3, 6, 5), np.float32)
SIGNALS = np.ones((2, 64), np.float32)


@pytest.mark.parametrize(
    ("call", "shape"),
    [
        (lambda: pk.max_pool(IMAGES, 2), (2, 3, 3, 2)),
        (lambda: pk.max_pool(IMAGES, np.array([2, 1]), padding=[1, (0, 2)]), (2, 3, 4, 7)),
        (lambda: pk.avg_pool(IMAGES, 2, ceil_mode=True, channels_last=True), (2, 2, 3, 5)),
        (lambda: pk.adaptive_max_pool(IMAGES, (None, 7)), (2, 3, 6, 7)),
        (lambda: pk.stft(SIGNALS[0], 16), (9, 17)),
        (lambda: pk.stft(SIGNALS[None], 16, center=False), (1, 2, 9, 13)),
        (lambda: pk.stft(SIGNALS * 1j, 16), (2, 16, 17)),
    ],
)
def test_argument_forms_and_defaults(call, shape):
    assert jax.eval_shape(call).shape == shape


@pytest.mark.parametrize(
    ("function", "shape", "result"),
    [
        (lambda x: pk.max_pool(x, 3, 2, return_indices=True)[0], (0, 3, 7), (0, 3, 3)),
        (lambda x: pk.max_pool(x, 2, padding=1), (2, 3, 0), (2, 3, 1)),
        (lambda x: pk.avg_pool(x, 2), (2, 0, 4, 4), (2, 0, 2, 2)),
        (lambda x: pk.adaptive_avg_pool(x, 3), (0, 2, 7), (0, 2, 3)),
        (lambda x: abs(pk.stft(x, 16)), (0, 64), (0, 9, 17)),
    ],
)
def test_empty_arrays(function, shape, result):
    y, pull_back = jax.vjp(function, np.ones(shape, np.float32))
    assert y.shape == result
    assert pull_back(y)[0].shape == shape


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pk.max_pool(IMAGES, 0), ValueError, "kernel must be at least 1"),
        (lambda: pk.max_pool(IMAGES, 6), ValueError, "kernel .* does not fit"),
        (lambda: pk.max_pool(IMAGES, (2, 2, 2)), ValueError, "kernel must be one integer or 2"),
        (lambda: pk.max_pool(IMAGES, 2.5), TypeError, "kernel must hold integers"),
        (lambda: pk.avg_pool(IMAGES, 2, 0), ValueError, "stride"),
        (lambda: pk.avg_pool(IMAGES, 2, padding=-1), ValueError, "padding"),
        (lambda: pk.avg_pool(IMAGES, 2, padding="SAME"), ValueError, "padding"),
        (lambda: pk.avg_pool(SIGNALS, 2), ValueError, "spatial axes"),
        (lambda: pk.avg_pool(IMAGES.astype(np.int32), 2), TypeError, "floating point"),
        (lambda: pk.adaptive_avg_pool(IMAGES, 0), ValueError, "output_size"),
        (lambda: pk.adaptive_max_pool(IMAGES[:, :, :0], 1), ValueError, "must not be empty"),
        (lambda: pk.stft(1.0, 16), ValueError, "at least one axis"),
        (lambda: pk.stft(SIGNALS.astype(np.int32), 16), TypeError, "floating point or complex"),
        (lambda: pk.stft(SIGNALS, 16.0), TypeError, "n_fft"),
        (lambda: pk.stft(SIGNALS, 16, 0), ValueError, "hop_length"),
        (lambda: pk.stft(SIGNALS, 128), ValueError, "n_fft=128 is too large"),
        (lambda: pk.stft(SIGNALS, 65, center=False), ValueError, "n_fft=65 is too large"),
        (lambda: pk.stft(SIGNALS, 16, window=np.ones(17)), ValueError, "window"),
        (lambda: pk.stft(SIGNALS, 16, pad_mode="wrap"), ValueError, "pad_mode"),
        (lambda: pk.stft(SIGNALS * 1j, 16, onesided=True), ValueError, "onesided"),
        (lambda: pk.tuned(block=100), ValueError, "block must be a power of two"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
