"""`jit.export_stablehlo`, run by JAX alone."""

import jax
import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.static import InputSpec

from tests.onnx_export.exporting import assert_same, eager, normal, specs_for
from tests.onnx_export.test_models import SmallNet, doubles


def check(target, folder, *cases):
    paddle.jit.export_stablehlo(target, str(folder / "model"), specs_for(*cases))
    loaded = jax.export.deserialize(bytearray((folder / "model.stablehlo").read_bytes()))
    assert "stablehlo." in loaded.mlir_module()
    for arrays in cases:
        with jax.enable_x64(True):
            results = list(map(np.asarray, loaded.call(*arrays)))
        assert_same(results, eager(target, arrays))


def test_fixed_sizes(tmp_path):
    check(SmallNet(), tmp_path, [normal(2, 3, 8, 8)])


@pytest.mark.slow
def test_a_convolutional_net_takes_any_batch(tmp_path):
    net = nn.Sequential(nn.Conv2D(3, 3, 3, groups=3), nn.BatchNorm2D(3), nn.AvgPool2D(2), SmallNet())
    net.eval()
    check(net, tmp_path, [normal(1, 3, 10, 10)], [normal(3, 3, 10, 10)])


@pytest.mark.slow
def test_a_sequence_model_takes_any_batch(tmp_path):
    words, encoder, lstm = nn.Embedding(9, 8), nn.TransformerEncoderLayer(8, 2, 16, 0.0), nn.LSTM(8, 4)

    def classify(ids):
        hidden = paddle.concat([paddle.ones([ids.shape[0], 1, 8]), words(ids)], 1)
        return lstm(encoder(hidden))[0][:, -1].flatten(1) / ids.shape[0]

    draw = np.random.default_rng(0).integers
    check(classify, tmp_path, [draw(0, 9, (1, 4))], [draw(0, 9, (3, 4))])


@pytest.mark.slow
def test_other_axes_may_be_free(tmp_path):
    apart, alike = (lambda x, y: x @ y.mT), (lambda x, y: (x * y)[:, 1:])
    check(apart, tmp_path, [normal(1, 2, 3), normal(1, 4, 3)], [normal(2, 5, 3), normal(2, 1, 3)])
    check(alike, tmp_path, [normal(2, 2), normal(2, 2)], [normal(2, 5), normal(2, 5)])


def test_control_flow(tmp_path):
    def signed(x):
        y, steps = doubles(x)
        if y.mean() > 0:
            y = y.sqrt()
        return y, steps

    check(signed, tmp_path, [normal(2, 3) + 5], [normal(4, 3) - 5])


@pytest.mark.slow
def test_blocks_write_in_place_and_hand_on_sizes(tmp_path):
    def model(x):
        y, count = x * 1, 0
        for i in range(x.shape[0]):
            if x[i, 0] > 0:
                y[i] = -y[i]
                count = x.shape[0]
        return y * count

    check(model, tmp_path, [normal(2, 3) + 5], [normal(7, 3)])


def test_a_loop_takes_sizes_from_a_constant_tensor(tmp_path):
    def model(x):
        shape = paddle.shape(x)
        while x.sum() < 100:
            x = (x.flatten().abs() * 2).reshape(shape)
        return x

    check(model, tmp_path, [normal(2, 3)])


@pytest.mark.parametrize(
    ("function", "shape", "words"),
    [
        (lambda x: x * (2.0 + x.shape.count(1)), [None], "comparison of free"),
        (lambda x: nn.functional.conv1d(x, paddle.ones([1, 1, 3])), [1, 1, None], "conv1d` for any size"),
        (paddle.nonzero, [2, 3], "depend on the values"),
        (lambda x: x + paddle.rand([3]), [2, 3], "random numbers"),
    ],
)
def test_what_it_cannot_hold_is_named(function, shape, words):
    with pytest.raises(NotImplementedError, match=words):
        paddle.jit.export_stablehlo(function, input_spec=[InputSpec(shape)])
