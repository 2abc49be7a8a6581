"""Folded convolutions."""

import paddle
import pytest
from paddle import inference, nn

from paddle_jax import engine
from paddle_jax.inference import _onnx_passes
from paddle_jax.static import _canonical
from tests.inference.models import assert_close, eager, export, floats, serve, with_statistics


def assert_served(predictor, model, x):
    """ONNX Runtime and the engine each get a folded graph of their own."""
    for mode in ("auto", "host"):
        with engine.using_mode(mode):
            assert_close(serve(predictor, x), eager(model, x))


def kinds(predictor):
    return [op.type.rpartition(".")[2] for op in predictor._model.runner.program.global_block().ops]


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
        assert_served(predictor, model, x)
        assert ("batch_norm" not in kinds(predictor)) == optimize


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
    assert_served(predictor, model, x)


def test_a_model_for_onnx_runtime_is_canonicalized_once(tmp_path, monkeypatch):
    model = nn.Sequential(nn.Conv2D(4, 6, 3), with_statistics(nn.BatchNorm2D(6)))
    config, walks, exported = export(model, tmp_path, [None, 4, 5, 5]), [], []
    walk, prepared = _canonical._canonical, _onnx_passes.prepared
    monkeypatch.setattr(_canonical, "_canonical", lambda *given: walks.append(given) or walk(*given))
    monkeypatch.setattr(_onnx_passes, "prepared", lambda data: exported.append(data) or prepared(data))
    with engine.using_mode("auto"):
        serve(inference.create_predictor(config), floats(2, 4, 5, 5))
    assert len(walks) == 1 and b"Conv" in exported[0] and b"BatchNormalization" not in exported[0]
