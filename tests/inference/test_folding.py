"""Folded convolutions, and the forms that only go forward."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import inference, nn

from paddle_jax import engine
from paddle_jax.inference._convolution import frozen_conv2d
from paddle_jax.inference._folding import kind_of
from paddle_jax.inference._stepping import computing
from tests.inference.models import assert_close, eager, export, floats, serve, with_statistics


def kinds(predictor):
    return [kind_of(op) for op in predictor._model.program.global_block().ops]


@pytest.mark.parametrize(
    ("conv", "norm", "shape"),
    [
        (lambda: nn.Conv2D(4, 6, 3, groups=2), lambda: nn.BatchNorm2D(6), [2, 4, 5, 5]),
        (
            lambda: nn.Conv2D(4, 6, 1, data_format="NHWC"),
            lambda: nn.BatchNorm2D(6, data_format="NHWC"),
            [2, 6, 6, 4],
        ),
        (
            lambda: nn.Conv2DTranspose(4, 6, 2, 2, groups=2, bias_attr=False),
            lambda: nn.BatchNorm2D(6),
            [1, 4, 3, 3],
        ),
        (lambda: nn.Conv1D(4, 6, 3), lambda: nn.BatchNorm1D(6), [2, 4, 5]),
    ],
)
def test_batch_norm_is_folded(conv, norm, shape, tmp_path):
    model = nn.Sequential(conv(), with_statistics(norm()))
    config, x = export(model, tmp_path, shape), floats(*shape)
    for optimize in (True, False):
        config.switch_ir_optim(optimize)
        predictor = inference.create_predictor(config)
        assert ("batch_norm" not in kinds(predictor)) == optimize
        assert_close(serve(predictor, x), eager(model, x))


class After(nn.Layer):
    def __init__(self, function):
        super().__init__()
        self.function, self.conv, self.gain = function, nn.Conv2D(4, 4, 1), self.create_parameter([4])

    def forward(self, x):
        return self.function(self.conv(x), self.gain, self.conv, x)


def overwritten(y, gain, conv, x):
    z = y * 2
    z[:, 0] = 1.0
    return z + 1


@pytest.mark.parametrize(
    ("function", "is_folded"),
    [
        (lambda y, gain, *_: paddle.scale(1 - y * gain.reshape([1, 4, 1, 1]), 3.0, 0.5) / 2, True),
        (lambda y, gain, *_: y * gain, False),  # along the width
        (lambda y, *_: y * y, False),
        (lambda y, *_: 1 / (y + 20), False),
        (lambda y, *_: y * 2 + y, False),
        (lambda y, *_: paddle.scale(y, 2.0, act="relu"), False),
        (lambda y, gain, conv, x: y * 2 + conv(x * x) * 3, False),  # one weight, two gains
        (lambda y, gain, conv, x: y * x.mean([0, 2, 3], keepdim=True), False),
        (overwritten, False),
    ],
)
def test_only_constant_changes_by_channel_are_folded(function, is_folded, tmp_path):
    model, x = After(function), floats(2, 4, 3, 4)
    predictor = inference.create_predictor(export(model, tmp_path, [None, 4, 3, 4]))
    assert (kinds(predictor) == ["conv2d"]) == is_folded
    assert_close(serve(predictor, x), eager(model, x))


def reference(x, weight, bias, stride, padding, dilation, groups):
    x = np.pad(x.astype(float), [(0, 0), (0, 0), padding[:2], padding[2:]])
    reach = [d * (k - 1) + 1 for d, k in zip(dilation, weight.shape[2:])]
    windows = np.lib.stride_tricks.sliding_window_view(x, reach, (2, 3))
    windows = windows[:, :, :: stride[0], :: stride[1], :: dilation[0], :: dilation[1]]
    parts = zip(np.split(windows, groups, 1), np.split(weight, groups))
    y = np.concatenate([np.einsum("nchwij,ocij->nohw", *each, optimize=True) for each in parts], 1)
    return (y + bias[:, None, None]).astype("float32")


def random_case(seed):
    rng = np.random.default_rng(seed)
    inputs, outputs, groups = [(3, 5, 1), (4, 4, 4), (4, 6, 2), (2, 20, 1)][seed % 4]
    kernel, stride, dilation = (rng.integers(1, high, 2).tolist() for high in (5, 4, 3))
    return (
        [2, inputs, *rng.integers(7, 30, 2)],
        outputs,
        kernel,
        stride,
        rng.integers(0, 3, 4).tolist(),
        dilation,
        groups,
    )


CASES = {
    "winograd": ([2, 128, 9, 8], 130, [3, 3], [1, 1], [1, 1, 1, 1], [1, 1], 1),
    "winograd_unevenly_padded": ([2, 128, 10, 11], 128, [3, 3], [1, 1], [0, 2, 0, 0], [1, 1], 1),
    "winograd_in_large_tiles": ([2, 48, 26, 27], 50, [3, 3], [1, 1], [1, 0, 2, 1], [1, 1], 1),
    "weight_on_the_left": ([1, 128, 9, 9], 128, [3, 3], [2, 2], [1, 1, 1, 1], [1, 1], 1),
    "two_pixels_at_once": ([1, 3, 24, 24], 16, [3, 3], [2, 2], [1, 1, 1, 1], [1, 1], 1),
    "four_pixels_at_once": ([2, 3, 15, 37], 5, [2, 4], [1, 3], [0, 1, 2, 0], [2, 1], 1),
    "depthwise_by_rows": ([2, 4, 9, 7], 4, [3, 2], [2, 1], [1, 1, 2, 0], [1, 2], 4),
    "taps_that_only_see_padding": ([1, 4, 1, 2], 4, [5, 5], [1, 1], [2, 2, 2, 2], [1, 1], 4),
    **{f"random_{seed}": random_case(seed) for seed in range(8)},
}


@pytest.mark.parametrize("case", CASES)
def test_forms_agree_with_numpy(case):
    shape, outputs, kernel, *options, groups = CASES[case]
    weight = floats(outputs, shape[1] // groups, *kernel, seed=1)
    arrays = floats(*shape), weight / weight[0].size ** 0.5, floats(outputs, seed=2)
    for on_host, mode in [(True, "auto"), (False, "compiled")]:
        with engine.using_mode(mode), computing(on_host):
            found = frozen_conv2d(*map(paddle.to_tensor, arrays), *options, groups, "NCHW").numpy()
        assert_close(found, reference(*arrays, *options, groups))


def test_wrong_channels_fail_as_in_eager_mode():
    for conv in (F.conv2d, frozen_conv2d):
        with pytest.raises(ValueError, match="input channels"):
            conv(paddle.ones([1, 2, 4, 4]), paddle.ones([3, 3, 1, 1]), None, 1, 0, 1, 1, "NCHW")
