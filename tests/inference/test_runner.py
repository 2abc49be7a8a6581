"""When a model is compiled, and what a compiled model may not forget."""

import threading

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import inference, nn

from paddle_jax import engine
from paddle_jax._core.base.cache import Cache
from paddle_jax._core.runtime import policy
from paddle_jax.inference import _onnx_runtime, _runner
from paddle_jax.inference._specialize import Specialized
from tests.inference.models import assert_close, eager, export, floats, serve


@pytest.fixture(autouse=True)
def too_large_for_onnx_runtime(monkeypatch):
    monkeypatch.setattr(_onnx_runtime, "MOST_WEIGHT_BYTES", -1)


@pytest.fixture
def auto(monkeypatch):
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda size: size.runs > 1)
    engine.wait_for_compiler()
    with engine.using_mode("auto"):
        yield


@pytest.fixture
def linear(tmp_path):
    model = nn.Linear(8, 8)
    return model, inference.create_predictor(export(model, tmp_path, [None, 8]))


def test_sizes_that_never_return_are_never_compiled(config, model, auto):
    predictor, before = inference.create_predictor(config), engine.stats().compiles
    outputs = [serve(predictor, floats(1, 3, 8, width)) for width in range(2, 30, 2)]
    engine.wait_for_compiler()
    assert engine.stats().compiles == before
    assert_close(outputs[-1], eager(model, floats(1, 3, 8, 28)))


@pytest.mark.slow
def test_a_size_that_returns_is_compiled_in_the_background(config, model, auto, monkeypatch):
    predictor, x, may_compile = inference.create_predictor(config), floats(2, 3, 8, 8), threading.Event()
    specialize, expected = _runner.specialize, eager(model, x)
    engine.wait_for_compiler()
    monkeypatch.setattr(_runner, "specialize", lambda *args: may_compile.wait(60) and specialize(*args))
    for _ in range(4):
        assert_close(serve(predictor, x), expected)
    assert not predictor._model.runner._compiled
    may_compile.set()
    engine.wait_for_compiler()
    monkeypatch.setattr(_runner, "replay", None)
    assert_close(serve(predictor.clone(), x), expected)


def test_memory_is_bounded_and_weights_are_stored_once(linear):
    (model, predictor), runner = linear, linear[1]._model.runner
    runner._compiled, runner._sizes = Cache(2), Cache(4)
    for mode, sizes in [("compiled", [2, 1, 3]), ("auto", range(4, 12))]:
        with engine.using_mode(mode):
            for rows in sizes:
                x = floats(rows, 8)
                assert_close(serve(predictor, x), x @ model.weight.numpy() + model.bias.numpy())
    assert [signature[0].shape[0] for signature, _ in runner._compiled.items()] == [1, 3] and len(
        runner._sizes
    ) <= 4
    first, second = runner._compiled.values()
    assert first._constants and all(a is b for a, b in zip(first._constants, second._constants))


def test_a_failed_compile_warns_and_the_model_goes_on(linear, auto, monkeypatch):
    model, predictor = linear
    monkeypatch.setattr(_runner, "specialize", lambda *args: 1 / 0)
    with pytest.warns(UserWarning, match="could not compile"):
        for _ in range(4):
            serve(predictor, floats(1, 8))
            engine.wait_for_compiler()
    assert_close(serve(predictor, floats(1, 8)), eager(model, floats(1, 8)))


class Function(nn.Layer):
    def __init__(self, function):
        super().__init__()
        self.function, self.weight = function, self.create_parameter([6, 6])

    def forward(self, x):
        return self.function(x, self.weight)


def branch_on_value(x, weight):
    if x.sum() > 0:
        return x @ weight
    return -x


def write_through_a_view(x, weight):
    y = x @ weight
    row = y[0]
    row.add_(y[y > 0].sum())
    return y


def branch_on_size(x, weight):
    if paddle.shape(x).max() > 6:
        return x @ weight
    return -x


@pytest.mark.parametrize(
    ("function", "is_one_program"),
    [
        (branch_on_value, True),
        (lambda x, weight: x[x > 0], False),
        (write_through_a_view, False),
        (branch_on_size, True),
        (lambda x, weight: x @ paddle.linalg.inv(weight + 4 * paddle.eye(6)), True),
        (lambda x, weight: weight * 2, True),
        (lambda x, weight: x, True),
    ],
)
def test_compiled_models_follow_their_inputs(function, is_one_program, tmp_path):
    model = Function(function)
    predictor = inference.create_predictor(export(model, tmp_path, [None, 6]))
    for x in (floats(2, 6) + 1, floats(2, 6) - 1, floats(7, 6)):
        with engine.using_mode("compiled"):
            found = serve(predictor, x)
        assert_close(found, eager(model, x))
    assert {isinstance(each, Specialized) for each in predictor._model.runner._compiled.values()} == {
        is_one_program
    }


def test_what_comes_before_a_read_is_compiled(tmp_path):
    def function(x, weight):
        y = paddle.tanh(x @ weight)
        return y[y > 0] * paddle.shape(x)[0].astype("float32") + x.shape[0]

    model = Function(function)
    predictor = inference.create_predictor(export(model, tmp_path, [None, 6]))
    with engine.using_mode("compiled"):
        serve(predictor, floats(3, 6))
        predictor._model.runner._weights.clear()
        found = serve(predictor, floats(3, 6, seed=1))
    assert_close(found, eager(model, floats(3, 6, seed=1)))


def test_nothing_is_computed_from_the_weights_in_a_run(tmp_path):
    model = Function(lambda x, weight: x @ paddle.tanh(weight).T)
    predictor = inference.create_predictor(export(model, tmp_path, [None, 6]))
    with engine.using_mode("compiled"):
        assert_close(serve(predictor, floats(2, 6)), floats(2, 6) @ np.tanh(model.weight.numpy()).T)
    (compiled,) = predictor._model.runner._compiled.values()
    assert " tanh(" not in compiled._compiled.as_text()


def test_random_ops_draw_again(tmp_path, each_path):
    model = Function(lambda x, weight: x + paddle.rand([6]))
    predictor = inference.create_predictor(export(model, tmp_path, [None, 6]))
    assert len({serve(predictor, floats(1, 6)).tobytes() for _ in range(3)}) == 3


def test_an_index_out_of_range_raises(tmp_path, each_path):
    model = Function(lambda x, weight: F.embedding(x * 2, weight))
    predictor = inference.create_predictor(export(model, tmp_path, [None], dtype="int64"))
    with pytest.raises(ValueError, match="got 6"):
        serve(predictor, np.array([0, 3]))
    assert_close(serve(predictor, np.array([0, 2])), model.weight.numpy()[[0, 4]])


def test_a_buffer_keeps_what_the_model_writes(tmp_path, each_path):
    class Total(nn.Layer):
        def __init__(self):
            super().__init__()
            self.register_buffer("total", paddle.zeros([2]))

        def forward(self, x):
            self.total.add_(x)
            return self.total * 1

    predictor = inference.create_predictor(export(Total(), tmp_path, [2]))
    assert [serve(predictor, np.float32([1, 2])).tolist() for _ in range(3)] == [[1, 2], [2, 4], [3, 6]]
