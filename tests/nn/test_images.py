import itertools

import numpy as np
import pytest

from tests.oracle import floats

QUICK = ("immediate", "host")
ALIGNMENTS = [{}, {"align_mode": 1}, {"align_corners": True}]


@pytest.mark.parametrize(("mode", "rank"), [("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3)])
def test_interpolate(same_as_paddle, mode, rank):
    def program(paddle, x):
        targets = [{"size": [7, 2, 1][:rank]}, {"scale_factor": 1.7}]
        return [
            paddle.nn.functional.interpolate(x, mode=mode, **target, **alignment)
            for target, alignment in itertools.product(targets, ALIGNMENTS)
        ]

    same_as_paddle(program, floats(1, 2, *[3, 5, 2][:rank]), **({} if mode == "bilinear" else {"modes": QUICK}))


def test_interpolate_forms(same_as_paddle):
    def program(paddle, x):
        nn, resize = paddle.nn, paddle.nn.functional.interpolate
        return [
            resize(x, scale_factor=2), resize(x, [7, 3]), resize(x, scale_factor=[0.7, 1.3]),
            resize(x[None], scale_factor=1.5), resize(x, paddle.to_tensor([2, 6]), mode="bilinear"),
            resize(x, [paddle.to_tensor(4), 3], mode="bilinear", data_format="NHWC"),
            resize(x, [2, 3], mode="area"),
            resize(x, scale_factor=1.7, mode="bilinear", recompute_scale_factor=True),
            resize(x, scale_factor=1.1, mode="bilinear"), resize(x, scale_factor=[1.1, 2], mode="bilinear"),
            resize(x, [1, 1], mode="bilinear"), resize(x, [1, 1], mode="bicubic"),
            nn.UpsamplingBilinear2D(4)(x), nn.UpsamplingNearest2D(scale_factor=3)(x), repr(nn.Upsample([2, 3])),
        ]  # fmt: skip

    same_as_paddle(program, floats(1, 2, 3, 5), modes=QUICK)


@pytest.mark.parametrize("mode", ["bilinear", "bicubic"])
def test_antialiasing_is_pillows(mode):
    import paddle
    from PIL import Image

    image = floats(11, 4)
    resized = paddle.nn.functional.interpolate(
        paddle.to_tensor(image[None, None]), [4, 9], mode=mode, antialias=True
    )
    expected = Image.fromarray(image).resize((9, 4), Image.Resampling[mode.upper()])
    np.testing.assert_allclose(resized.numpy()[0, 0], expected, atol=1e-5)


def test_a_nan_stays_local(each_engine):
    import paddle

    x = paddle.to_tensor([[[np.nan, 1, 2, 3, 4]]], stop_gradient=False)
    assert np.isfinite(paddle.nn.functional.interpolate(x, [10], mode="linear").numpy()[..., 3:]).all()


@pytest.mark.parametrize("padding_mode", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("rank", [2, 3])
def test_grid_sample(same_as_paddle, padding_mode, rank):
    def program(paddle, x, grid):
        options = [("bilinear", True), ("bilinear", False), ("nearest", False)]
        return [paddle.nn.functional.grid_sample(x, grid, mode, padding_mode, align) for mode, align in options]

    grid = floats(2, *[2, 3, 1][:rank], rank, low=-1.8, high=1.8)
    same_as_paddle(program, floats(2, 2, *[3, 4, 2][:rank]), grid, modes=QUICK)


def test_grid_sample_rounds_ties_as_paddle_does(same_as_paddle):
    grid = np.float32([[[[-0.75, 0], [-0.25, 0], [0.25, 0], [0.75, 0], [-1.25, 0]]]])
    same_as_paddle(lambda paddle, *xs: paddle.nn.functional.grid_sample(*xs, "nearest"), floats(1, 1, 1, 5), grid)


def test_affine_grid(same_as_paddle):
    def program(paddle, plane, volume):
        grid = paddle.nn.functional.affine_grid
        return grid(plane, [2, 1, 2, 3]), grid(plane, [2, 1, 3, 1], False), grid(volume, [1, 1, 2, 3, 2], False)

    same_as_paddle(program, floats(2, 2, 3), floats(1, 3, 4), modes=QUICK)


@pytest.mark.parametrize("data_format", ["NCHW", "NHWC"])
def test_shuffles(same_as_paddle, data_format):
    def program(paddle, x):
        layers = paddle.nn.PixelShuffle, paddle.nn.PixelUnshuffle, paddle.nn.ChannelShuffle
        shifted = paddle.nn.functional.temporal_shift(x, 2, data_format=data_format)
        return [layer(2, data_format)(x) for layer in layers], shifted

    same_as_paddle(program, floats(2, 8, 2, 8), modes=QUICK)


@pytest.mark.parametrize(
    "window", [(2, 1, 0, 1), ([3, 2], [1, 2], [1, 0], 2), (2, 1, [1, 2, 1, 2], [2, 1])], ids=str
)
def test_unfold_and_fold(same_as_paddle, window):
    def program(paddle, x):
        columns = paddle.nn.Unfold(*window)(x)
        uneven = paddle.nn.functional.unfold(x, 2, paddings=[1, 2, 0, 1])
        return uneven, columns, paddle.nn.Fold([4, 5], *window)(columns * columns)

    same_as_paddle(program, floats(2, 2, 4, 5), modes=QUICK)


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda F, x: F.interpolate(x), id="no size"),
        pytest.param(lambda F, x: F.interpolate(x, [2]), id="size count"),
        pytest.param(lambda F, x: F.interpolate(x, [2, 2], mode="linear"), id="mode"),
        pytest.param(lambda F, x: F.interpolate(x, [2, 2], align_corners=True), id="aligned nearest"),
        pytest.param(lambda F, x: F.grid_sample(x, x), id="grid"),
        pytest.param(lambda F, x: F.pixel_shuffle(x, 2), id="channels"),
        pytest.param(lambda F, x: F.unfold(x, 5), id="window"),
    ],
)
def test_bad_input(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle, x: call(paddle.nn.functional, x), floats(1, 2, 3, 4))
