"""Folded convolutions."""

import paddle
import pytest
from paddle import inference, nn

from tests.inference.models import assert_close, eager, export, floats, serve, with_statistics


def kinds(predictor):
    return [op.type.rpartition(".")[2] for op in predictor._model.program.global_block().ops]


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
