import numpy as np
import pytest

from tests.oracle import floats

QUICK = ("host",)
OPTIONS = {
    "defaults": {},
    "short_window": {"hop_length": 5, "win_length": 11, "pad_mode": "constant", "normalized": True},
    "two_sided": {"hop_length": 3, "center": False, "onesided": False},
}


@pytest.mark.parametrize("case", OPTIONS)
def test_stft_and_istft(same_as_paddle, case):
    options = OPTIONS[case]

    def program(paddle, x, window):
        spectrum = x.stft(16, window=window, **options)
        inverse = {name: value for name, value in options.items() if name != "pad_mode"}
        return paddle.as_real(spectrum), paddle.signal.istft(spectrum * spectrum, 16, window=window, **inverse)

    window = floats(options.get("win_length", 16), low=0.5, high=1)
    same_as_paddle(program, floats(2, 41), window, atol=1e-3, modes=("compiled",) if not options else QUICK)


def test_complex_signals(same_as_paddle):
    def program(paddle, x):
        spectrum = paddle.signal.stft(x, 8)
        return spectrum, spectrum.istft(8, onesided=False, return_complex=True, length=17)

    same_as_paddle(program, floats(20, dtype="float64") + 1j * floats(20, seed=1), modes=QUICK)


@pytest.mark.parametrize(("axis", "length", "hop"), [(0, 4, 3), (-1, 5, 2), (-1, 18, 1)])
def test_frame_and_overlap_add(same_as_paddle, axis, length, hop):
    def program(paddle, x):
        frames = paddle.signal.frame(x, length, hop, axis)
        return frames, paddle.signal.overlap_add(frames, hop, axis)

    same_as_paddle(program, floats(11, 2, 21), modes=QUICK)


BAD = {
    "rank": lambda s, x: s.stft(x.reshape([1, 1, -1]), 8),
    "long_fft": lambda s, x: s.stft(x, 64),
    "long_window": lambda s, x: s.stft(x, 8, win_length=9),
    "window_size": lambda s, x: s.stft(x, 8, window=x),
    "pad_mode": lambda s, x: s.stft(x, 8, pad_mode="edge"),
    "bins": lambda s, x: s.istft(s.stft(x, 8), 16),
    "gap": lambda s, x: s.istft(s.stft(x, 8), 8, window=x[:8] * 0).numpy(),
    "frame_length": lambda s, x: s.frame(x, 99, 1),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: BAD[case](paddle.signal, x), floats(32))


@pytest.mark.parametrize("seed", range(3))
def test_istft_inverts_stft_at_odd_sizes(seed):
    import paddle

    rng = np.random.RandomState(seed)
    n_fft, hop, x = 2 * rng.randint(4, 12) + 1, rng.randint(1, 4), floats(rng.randint(30, 60))
    restored = paddle.to_tensor(x).stft(n_fft, hop).istft(n_fft, hop, length=len(x))
    np.testing.assert_allclose(restored.numpy(), x, atol=1e-5)
