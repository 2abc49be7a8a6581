"""What the predictor hands to ONNX Runtime on the CPU, and what the engine must still decide."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import inference, nn

from paddle_jax import engine
from paddle_jax.inference._runner import Runner
from tests.inference.models import assert_close, eager, export, floats, serve, with_statistics
from tests.processes import run_python


@pytest.fixture(autouse=True)
def engine_runs(monkeypatch):
    """The inputs for which the whole model went to the engine."""
    seen, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda runner, inputs: seen.append(inputs) or run(runner, inputs))
    with engine.using_mode("auto"):
        yield seen


class Around(nn.Layer):
    def __init__(self, function):
        super().__init__()
        paddle.seed(0)
        self.function, self.first = function, nn.Conv2D(3, 8, 1)
        self.plain, self.padded = nn.Conv2D(8, 8, 2, groups=2), nn.Conv2D(8, 8, 3, padding=1, bias_attr=False)

    def forward(self, x):
        return self.function(self, self.first(x))


def served(function, folder):
    model = Around(function)
    return model, inference.create_predictor(export(model, folder, [None, 3, None, None]))


def test_any_size_needs_no_trace_and_no_compile(tmp_path, engine_runs):
    layers = [nn.Conv2D(3, 8, 3, 2, 1), with_statistics(nn.BatchNorm2D(8)), nn.Hardswish(), nn.MaxPool2D(2)]
    model = nn.Sequential(*layers, nn.Upsample(scale_factor=2), nn.Conv2DTranspose(8, 1, 2, 2), nn.Sigmoid())
    predictor = inference.create_predictor(export(model, tmp_path, [None, 3, None, None]))
    inputs, before = [floats(1 + size % 2, 3, size, 40 - size) for size in (8, 13, 21, 8, 8, 8)], engine.stats()
    outputs = [serve(predictor, x) for x in inputs]
    assert engine.stats() == before and not engine_runs
    for x, found in zip(inputs[:3], outputs):
        assert_close(found, eager(model, x))


def shared(model, y):
    scaled = F.relu(y) * 3 + 1
    return model.padded(scaled) + scaled


@pytest.mark.parametrize(
    "function",
    [
        lambda model, y: model.plain(F.relu(y) * 3 + 0.5),
        lambda model, y: model.padded(2 * (F.hardswish(y) + 0.5) + 1),
        lambda model, y: model.padded(F.relu(y) * -2),
        shared,
    ],
)
def test_scales_before_a_convolution(function, tmp_path, engine_runs):
    (model, predictor), x = served(function, tmp_path), floats(2, 3, 5, 6)
    assert_close(serve(predictor, x), eager(model, x))
    assert not engine_runs


def test_small_probabilities_keep_their_digits(tmp_path, engine_runs):
    (model, predictor), x = served(lambda _, y: F.sigmoid(y - 25), tmp_path), floats(1, 3, 4, 4)
    np.testing.assert_allclose(serve(predictor, x), eager(model, x), rtol=1e-4)
    assert not engine_runs


def test_exactly_rounded_ops_keep_their_bits(tmp_path, engine_runs):
    def function(_, y):
        z = F.relu(y) + 2
        return y, 1 / z * y, y * z - z * y, y / 3, paddle.rsqrt(z) * y + y, (y * 1e10).astype("int32")

    (model, predictor), x = served(function, tmp_path), floats(2, 3, 9, 9)
    y, *found = serve(predictor, x)
    for got, expected in zip(found, function(model, paddle.to_tensor(y))[1:], strict=True):
        assert got.tobytes() == expected.numpy().tobytes()
    assert not engine_runs


def overflowed(y):
    huge = y.abs() * 1e30 * 2e8
    return huge - huge


@pytest.mark.parametrize(
    ("bad", "inner"), [(np.nan, paddle.abs), (np.inf, paddle.neg), (0, paddle.sqrt), (9, overflowed)]
)
@pytest.mark.parametrize(
    "outer",
    [
        lambda y: F.max_pool2d(y, 2),
        lambda y: y.max(1),
        lambda y: y.argmax(1),
        lambda y: F.relu(y).clip(max=1),
        lambda y: F.hardsigmoid(F.relu6(y)),
        lambda y: paddle.maximum(y, y[:, :1]).clip(max=1),
    ],
)
def test_nan_and_infinity_come_out_as_in_eager_mode(bad, inner, outer, tmp_path):
    (model, predictor), x = served(lambda _, y: outer(inner(y)), tmp_path), floats(1, 3, 4, 4)
    x[0, 1, 2, 1] = bad
    assert_close(serve(predictor, x), eager(model, x))


def test_a_bad_index_or_divisor_raises_as_in_eager_mode(tmp_path, engine_runs):
    class Lookup(nn.Layer):
        def __init__(self):
            super().__init__()
            self.table, self.linear = nn.Embedding(5, 4), nn.Linear(4, 2)

        def forward(self, ids):
            return self.linear(self.table(ids - 1)), 12 // (ids - 2)

    model = Lookup()
    predictor = inference.create_predictor(export(model, tmp_path, [None], dtype="int64"))
    assert_close(serve(predictor, np.array([1, 5]))[0], eager(model, np.array([1, 5]))[0])
    for ids, error in [([0, 1], ValueError), ([6], ValueError), ([2], ZeroDivisionError)]:
        with pytest.raises(error):
            serve(predictor, np.array(ids))


def branch(model, y):
    rows = y.shape[0]
    if y.mean() > 0:
        return model.padded(y) + rows
    return -y


def boxes(_, y):
    corners = F.sigmoid(y.transpose([0, 2, 3, 1]).reshape([-1, 4]))
    return paddle.vision.ops.nms(paddle.concat([corners[:, :2], corners[:, 2:] + 1], 1), 0.5)


@pytest.mark.parametrize(
    "function", [branch, boxes, lambda _, y: paddle.lgamma(y * y + 1), lambda _, y: paddle.log1p(y * 1e-9)]
)
def test_the_engine_takes_over_where_the_runtime_stops(function, tmp_path, engine_runs):
    model, predictor = served(function, tmp_path)
    for x in (floats(2, 3, 4, 4) + 3, floats(1, 3, 5, 2) - 3):
        np.testing.assert_allclose(serve(predictor, x), eager(model, x), 1e-4, 1e-5 * abs(eager(model, x)).max())
    assert not engine_runs and predictor._model._session._tail is not None


def test_other_modes_and_switch_ir_optim_choose_the_engine(config, engine_runs):
    predictor, x = inference.create_predictor(config), floats(1, 3, 4, 4)
    expected = serve(predictor, x)
    with engine.using_mode("host"):
        assert_close(serve(predictor, x), expected)
    config.switch_ir_optim(False)
    assert_close(serve(inference.create_predictor(config), x), expected)
    assert len(engine_runs) == 2


@pytest.mark.slow
def test_a_forked_worker_opens_its_own_session_and_nothing_reports_home(config):
    run_python(
        f"""
import os, signal, sys, numpy as np, paddle
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            sys.exit("telemetry is on")
sys.meta_path.insert(0, Watch())
config = paddle.inference.Config({config.prog_file()!r}, {config.params_file()!r})
config.set_cpu_math_library_num_threads(2)
predictor, x = paddle.inference.create_predictor(config), paddle.ones([8, 3, 64, 64])
expected = predictor.run([x])[0].numpy()
if not os.fork():
    signal.alarm(60)
    np.testing.assert_array_equal(predictor.run([x])[0].numpy(), expected)
    assert predictor._model._session._session is not None
    os._exit(0)
assert os.wait()[1] == 0
""",
        PADDLE_JAX_ENGINE="auto",
    )
