import numpy as np
import pytest

from tests.oracle import floats

QUICK = ("host",)
WINDOWS = [
    *("hann", "hamming", "bartlett", "blackman", "bohman", "cosine", "nuttall", "taylor", "triang", "tukey"),
    *(("kaiser", 5.0), ("gaussian", 2), ("exponential", None, 3.0), ("general_gaussian", 1.5, 3), ("tukey", 0.3)),
]


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_windows(same_as_paddle, window):
    def program(paddle):
        return [paddle.audio.functional.get_window(window, *each) for each in [(8, True), (7, False), (1, True)]]

    same_as_paddle(program, modes=QUICK)


def test_named_windows(same_as_paddle):
    def program(paddle):
        plain = [getattr(paddle, f"{kind}_window")(6) for kind in ("bartlett", "blackman", "hann", "kaiser")]
        return plain, paddle.hamming_window(5, False, 0.6, 0.3, dtype="float64")

    same_as_paddle(program, modes=QUICK)


@pytest.mark.parametrize("htk", [False, True])
def test_scales_and_matrices(same_as_paddle, htk):
    def program(paddle, hz):
        F = paddle.audio.functional
        return (
            [F.hz_to_mel(hz, htk), F.mel_to_hz(hz / 100, htk), F.hz_to_mel(1500.0, htk), F.mel_to_hz(3.0, htk)],
            [F.mel_frequencies(5, 20, 4000, htk), F.fft_frequencies(8000, 9)],
            [F.compute_fbank_matrix(8000, 16, 4, htk=htk, norm=norm) for norm in ("slaney", 2, None)],
            F.create_dct(3, 5, "ortho" if htk else None),
            F.power_to_db(hz, 2.0, top_db=3.0),
        )

    same_as_paddle(program, floats(6, low=10, high=3000), modes=("immediate", "host"))


def test_features(same_as_paddle):
    def program(paddle, x):
        features = paddle.audio.features
        mfcc = features.MFCC(8000, 4, 32, n_mels=6, top_db=20.0)
        return features.Spectrogram(32, 9, 20, "hamming")(x), mfcc(x), list(mfcc.state_dict())

    same_as_paddle(program, floats(2, 70), atol=1e-3, modes=QUICK)


def test_wav_files(same_as_paddle, tmp_path):
    def program(paddle, x):
        path = str(tmp_path / "tone.wav")
        paddle.audio.save(path, x, 8000)
        part = paddle.audio.load(path, 2, 3, normalize=False, channels_first=False)
        return vars(paddle.audio.info(path)), paddle.audio.load(path), part

    same_as_paddle(program, floats(2, 9, low=-1, high=1), grad=False, modes=QUICK)


@pytest.mark.parametrize("window", ["kaiser", "square", 3])
def test_bad_windows(same_as_paddle, window):
    same_as_paddle.raises(lambda paddle: paddle.audio.functional.get_window(window, 8))


def test_loud_samples_are_clipped(tmp_path):
    import paddle

    paddle.audio.save(tmp_path / "loud.wav", paddle.to_tensor([[1.0, -3.0]]), 8000)
    np.testing.assert_allclose(paddle.audio.load(tmp_path / "loud.wav")[0].numpy(), [[1, -1]], atol=1e-4)


def test_the_log_mel_layer_and_the_back_ends(same_as_paddle):
    def program(paddle, waves):
        backends = paddle.audio.backends
        backends.set_backend("wave_backend")
        features = paddle.audio.features.LogMelSpectrogram(8000, 32, 16, n_mels=4, top_db=30.0)(waves)
        return features, backends.get_current_backend(), backends.list_available_backends()

    same_as_paddle(program, floats(1, 64), grad=False, rtol=1e-3, atol=1e-3, modes=QUICK)
