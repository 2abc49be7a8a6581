"""Spectrogram masking: stft/istft with gradients, and pooling with ceil_mode, indices and unpooling."""

import json

import numpy as np
import paddle
import paddle.nn.functional as F

rng = np.random.RandomState(10)
t = np.arange(200) / 200
clean = np.stack([np.sin(2 * np.pi * 13 * t), np.sin(2 * np.pi * (20 + 15 * t) * t)]).astype("float32")
wave = paddle.to_tensor(clean + 0.3 * rng.randn(2, 200).astype("float32"), stop_gradient=False)
window = paddle.audio.functional.get_window("hann", 24, dtype="float32")
options = dict(n_fft=32, hop_length=8, win_length=24, window=window)

spec = paddle.signal.stft(wave, **options)
round_trip = paddle.signal.istft(spec, length=200, **options)
two_sided = paddle.signal.stft(wave, 16, hop_length=5, center=False, onesided=False, normalized=True)
magnitude = paddle.abs(spec).unsqueeze(1)
height, width = magnitude.shape[2:]

# Keep local peaks and put them back where they came from.
pooled, where = F.max_pool2d(magnitude, kernel_size=3, stride=3, ceil_mode=True, return_mask=True)
peaks = F.max_unpool2d(pooled, where, kernel_size=3, stride=3, output_size=[height, width])
smooth = F.avg_pool2d(magnitude, 3, stride=2, padding=1, ceil_mode=True, exclusive=True)
bands = F.adaptive_avg_pool2d(magnitude, (5, 3))
band_peaks, band_where = F.adaptive_max_pool2d(magnitude, (3, 4), return_mask=True)
envelope, envelope_where = F.max_pool1d(
    wave.unsqueeze(1), 7, stride=6, padding=2, ceil_mode=True, return_mask=True
)

gain = paddle.create_parameter([height, 1], "float32", default_initializer=paddle.nn.initializer.Constant(0.5))
mask = F.sigmoid(gain * (magnitude + peaks).squeeze(1) - 1)
denoised = paddle.signal.istft(paddle.complex(spec.real() * mask, spec.imag() * mask), length=200, **options)
terms = {
    "denoise": F.mse_loss(denoised, paddle.to_tensor(clean)),
    "unpool": (peaks**2).mean(),
    "smooth": (smooth**2).mean(),
    "bands": (bands**2).mean(),
    "band_peaks": band_peaks.mean(),
    "envelope": (envelope**2).mean(),
}
wave_grads = [float(paddle.grad(v, wave, retain_graph=True)[0].norm()) for v in terms.values()]
paddle.add_n(list(terms.values())).backward()

print(
    json.dumps(
        {
            "spec_shape": spec.shape,
            "spec_dtype": str(spec.dtype),
            "two_sided_shape": two_sided.shape,
            "two_sided_energy": float((two_sided.abs() ** 2).sum()),
            "bin": [spec[0, 2, 5].real().item(), spec[0, 2, 5].imag().item()],
            "round_trip_ok": int(paddle.allclose(round_trip, wave, atol=1e-4)),
            "shapes": [v.shape for v in (pooled, peaks, smooth, bands, band_peaks, envelope)],
            "index_dtype": str(where.dtype),
            "last_row_indices": where[0, 0, -1].tolist(),
            "band_indices": band_where[1].flatten().tolist(),
            "envelope_indices": envelope_where[0, 0, -5:].tolist(),
            "terms": [float(v) for v in terms.values()],
            "wave_grad_norms": wave_grads,
            "total_grad_norm": float(wave.grad.norm()),
            "gain_grad_norm": float(gain.grad.norm()),
        }
    )
)
