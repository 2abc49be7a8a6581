import numpy as np
import pytest

from tests.oracle import floats


@pytest.mark.parametrize("kind", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
def test_transforms(same_as_paddle, kind):
    def program(paddle, x):
        one, two, many = (getattr(paddle.fft, kind + suffix) for suffix in ("", "2", "n"))
        return one(x), one(x, 5, 1, "ortho"), two(x, (2, 5), norm="forward"), many(x), many(x, [3, 4], [2, 0])

    x = floats(2, 3, 4)
    if kind not in ("rfft", "ihfft"):
        x = (x + 1j * floats(2, 3, 4, seed=1)).astype("complex64")
    same_as_paddle(program, x, atol=1e-4, modes=("host", "compiled"))


def test_dtypes_frequencies_and_shifts(same_as_paddle):
    def program(paddle, x):
        fft = paddle.fft
        frequencies = [fft.fftfreq(5, 0.5), fft.rfftfreq(6, dtype="float64")]
        return fft.fft(x), fft.rfft(x.astype("float64")), frequencies, fft.fftshift(x), fft.ifftshift(x, 1)

    same_as_paddle(program, np.arange(6).reshape(2, 3), modes=("host",))


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda fft, x: fft.fft(x, 0), id="length"),
        pytest.param(lambda fft, x: fft.fft(x, axis=2), id="axis"),
        pytest.param(lambda fft, x: fft.fft(x, norm="both"), id="norm"),
        pytest.param(lambda fft, x: fft.fft2(x[0]), id="rank"),
        pytest.param(lambda fft, x: fft.fftn(x, [2], [0, 1]), id="sizes"),
        pytest.param(lambda fft, x: fft.rfft(fft.fft(x)), id="complex"),
    ],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle, x: call(paddle.fft, x), floats(2, 3))
