import numpy as np
import pytest
from scipy import signal

from tests.oracle import floats, seeded

QUICK = ("host",)
IMAGE = floats(2, 4, 7, 8)


@pytest.mark.parametrize(
    "options",
    [
        {"padding": 1, "stride": 2},
        {"padding": [1, 2], "dilation": (2, 1)},
        {"padding": [0, 1, 2, 3]},
        {"padding": [[0, 0], [0, 0], [2, 0], [1, 3]], "stride": [1, 3]},
        {"padding": "same", "stride": 2},
        {"padding": "SAME", "dilation": 2},
        {"padding": "valid", "dilation": 2},
    ],
    ids=str,
)
def test_padding_forms(same_as_paddle, options):
    def program(paddle, x, weight, bias):
        return paddle.nn.functional.conv2d(x, weight, bias, groups=2, **options)

    same_as_paddle(program, IMAGE, floats(6, 2, 3, 2), floats(6), modes=QUICK)


@pytest.mark.parametrize(("rank", "layout"), [(1, "NCL"), (1, "NLC"), (2, "NHWC"), (3, "NCDHW"), (3, "NDHWC")])
def test_ranks_and_layouts(same_as_paddle, rank, layout):
    def program(paddle, x, weight, bias):
        conv, transposed = (getattr(paddle.nn.functional, f"conv{rank}d{end}") for end in ("", "_transpose"))
        y = conv(x, weight, bias, 2, 1, data_format=layout)
        return y, transposed(y, weight, None, 2, 1, 1, data_format=layout)

    same_as_paddle(program, floats(2, *[4] * (rank + 1)), floats(3, 4, *[3] * rank), floats(3), atol=1e-4)


@pytest.mark.parametrize(
    "options",
    [
        {"padding": "same"},
        {"padding": [0, 1, 2, 1], "dilation": 2},
        {"output_size": [16, 16]},
        {"padding": 1, "output_padding": [0, 1]},
    ],
    ids=str,
)
def test_transposed_sizes(same_as_paddle, options):
    def program(paddle, x, weight, bias):
        return paddle.nn.functional.conv2d_transpose(x, weight, bias, 2, groups=2, **options)

    same_as_paddle(program, IMAGE, floats(4, 3, 3, 2), floats(6), modes=QUICK)


def test_kernel_that_overhangs_by_less_than_the_stride(same_as_paddle):
    same_as_paddle(
        lambda paddle, x, w: paddle.nn.functional.conv2d(x, w, stride=2), IMAGE, floats(2, 4, 8, 3), modes=QUICK
    )


def test_empty_batch(same_as_paddle):
    same_as_paddle(
        lambda paddle, x, w: paddle.nn.functional.conv2d(x, w), IMAGE[:0], floats(2, 4, 3, 3), grad=False
    )


@pytest.mark.parametrize("mode", ["reflect", "replicate", "circular"])
def test_padding_modes(same_as_paddle, mode):
    def program(paddle, x):
        plane = seeded(paddle.nn.Conv2D(4, 2, 3, padding=2, padding_mode=mode))
        line = seeded(paddle.nn.Conv1D(7, 2, 3, padding=1, padding_mode=mode, data_format="NLC"))
        return plane(x), line(x[..., 0])

    same_as_paddle(program, IMAGE, modes=QUICK)


def test_layers_have_paddles_names_shapes_and_repr(same_as_paddle):
    def program(paddle, x):
        nn = paddle.nn
        layers = [
            nn.Conv1D(4, 2, 3, bias=False),
            nn.Conv2d(4, 6, (3, 1), 2, 1, 2, 2),
            nn.Conv3D(4, 2, 1, padding="same", dtype="float64"),
            nn.Conv1DTranspose(4, 6, 3, 2, 0, 1, 2),
            nn.Conv3DTranspose(4, 6, 3, 2, 0, 1, 2),
            seeded(nn.Conv2DTranspose(4, 2, 3, 2, output_padding=1)),
        ]
        described = [(repr(each), [(p.name, p.shape, p.dtype) for p in each.parameters()]) for each in layers]
        return described, layers[-1](x), layers[-1](x, output_size=[15, 18])

    same_as_paddle(program, IMAGE, modes=QUICK)


def test_second_derivative(same_as_paddle):
    def program(paddle, x, weight):
        y = paddle.nn.functional.conv2d(x, weight, stride=2)
        return paddle.grad((y * y).sum(), x, create_graph=True)

    same_as_paddle(
        program, floats(1, 2, 5, 5, dtype="float64"), floats(3, 2, 3, 3, dtype="float64"), rtol=1e-9, modes=QUICK
    )


BAD_CALLS = {
    "rank": lambda nn, x, w: nn.functional.conv2d(x[0], w),
    "channels": lambda nn, x, w: nn.functional.conv2d(x, w, groups=2),
    "dtype": lambda nn, x, w: nn.functional.conv2d(x.astype("float64"), w),
    "integers": lambda nn, x, w: nn.functional.conv2d(x.astype("int64"), w.astype("int64")),
    "stride": lambda nn, x, w: nn.functional.conv2d(x, w, stride=0),
    "negative padding": lambda nn, x, w: nn.functional.conv2d(x, w, padding=-1),
    "padded batch": lambda nn, x, w: nn.functional.conv2d(x, w, padding=[[1, 0], [0, 0], [0, 0], [0, 0]]),
    "padding word": lambda nn, x, w: nn.functional.conv2d(x, w, padding="full"),
    "layout": lambda nn, x, w: nn.functional.conv2d(x, w, data_format="NCL"),
    "bias": lambda nn, x, w: nn.functional.conv2d(x, w, w[0, 0, 0]),
    "output_size": lambda nn, x, w: nn.functional.conv2d_transpose(x, w, stride=2, output_size=[17, 18]),
    "output_padding": lambda nn, x, w: nn.functional.conv2d_transpose(x, w, stride=2, output_padding=2),
    "groups": lambda nn, x, w: nn.Conv2D(4, 2, 3, groups=3),
    "no weight": lambda nn, x, w: nn.Conv2D(4, 2, 3, weight_attr=False),
    "padding_mode": lambda nn, x, w: nn.Conv2D(4, 2, 3, padding_mode="mirror"),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x, w: BAD_CALLS[case](paddle.nn, x, w), IMAGE, floats(4, 4, 3, 3))


def test_kernel_larger_than_the_image_raises():
    import paddle

    with pytest.raises(ValueError, match="too small for a kernel"):
        paddle.nn.Conv2D(4, 1, 9)(paddle.to_tensor(IMAGE))


def test_initial_weights_ignore_groups():
    import paddle

    paddle.seed(0)
    assert paddle.nn.Conv2D(32, 64, 3, groups=2).weight.numpy().std() == pytest.approx((2 / 288) ** 0.5, rel=0.05)


@pytest.mark.parametrize("seed", range(6))
def test_random_geometry_matches_scipy(seed):
    import paddle

    size, taps, stride, spacing, low, high = np.random.RandomState(seed).randint(
        [9, 1, 1, 1, 0, 0], [16, 5, 4, 3, 4, 4]
    )
    x, weight = floats(size, dtype="float64"), floats(taps, dtype="float64")
    spread = np.zeros((taps - 1) * spacing + 1)
    spread[::spacing] = weight
    tensors = (paddle.to_tensor(each[None, None]) for each in (x, weight))
    got = paddle.nn.functional.conv1d(*tensors, None, stride, [low, high], spacing)
    np.testing.assert_allclose(
        got.numpy()[0, 0], signal.correlate(np.pad(x, (low, high)), spread, "valid")[::stride], atol=1e-12
    )
