"""`jit.save` and `jit.load`, inference models, and the saved format."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import paddle
import pytest
from paddle import nn, static
from paddle.static import InputSpec

from paddle_jax.static import _catalog, _format
from tests.oracle import floats, seeded
from tests.processes import run_python
from tests.static.functions import (
    branches,
    checked,
    derivative,
    growing,
    loops,
    numbers,
    sizes,
    through_numpy,
    writes,
)

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def reloaded(tmp_path):
    def reload(target, *specs, **options):
        paddle.jit.save(target, str(tmp_path / "model"), list(specs) or None, **options)
        assert paddle.in_dynamic_mode()
        return paddle.jit.load(str(tmp_path / "model"))

    return reload


def assert_same(got, want):
    flat = paddle.utils.flatten
    for a, b in zip(flat(got), flat(want), strict=True):
        np.testing.assert_allclose(a, b, rtol=1e-4, atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("function", [branches, loops, sizes, numbers, writes, derivative, growing])
def test_functions_keep_their_meaning_at_any_size(reloaded, function):
    loaded = reloaded(function, InputSpec([None, 3]))
    for rows, shift in ((1, -2), (2, 1), (5, -1), (4, 60)):
        x = floats(rows, 3) + np.float32(shift)
        assert_same(loaded(paddle.to_tensor(x)), function(paddle.to_tensor(x)))


def test_a_raise_or_assert_on_a_size_happens_in_the_run(reloaded):
    loaded = reloaded(checked, InputSpec([None, None]))
    assert loaded(paddle.zeros([2, 3])).sum() == 6
    with pytest.raises(KeyError, match="too many rows"):
        loaded(paddle.zeros([3, 3]))
    with pytest.raises(AssertionError):
        loaded(paddle.zeros([2, 4]))


def test_what_needs_a_value_is_refused(reloaded):
    with pytest.raises(TypeError, match="no value"):
        reloaded(lambda x: paddle.to_tensor(x.numpy()), InputSpec([2]))
    with pytest.raises(TypeError, match="`sqrt`"):
        reloaded(through_numpy, InputSpec([None]))
    with pytest.raises(ValueError, match="input_spec"):
        reloaded(nn.ReLU())
    assert paddle.in_dynamic_mode()


def convnet():
    return nn.Sequential(
        nn.Conv2D(2, 3, 3, stride=2), nn.BatchNorm2D(3), nn.Dropout(), nn.Upsample(scale_factor=2),
        nn.AdaptiveAvgPool2D(1), nn.Flatten(), nn.utils.weight_norm(nn.Linear(3, 2)),
    )  # fmt: skip


class Cell(nn.RNNCellBase):
    state_shape = (4,)

    def forward(self, x, state):
        return {"sum": x + state}, paddle.tanh(x + 2 * state)


LAYERS = {
    "a cell of the user's": (lambda: nn.BiRNN(Cell(), Cell()), [None, None, 4]),
    "convnet": (convnet, [None, 2, None, None]),
    "transformer": (lambda: nn.TransformerEncoderLayer(4, 2, 8), [None, None, 4]),
    "lstm": (lambda: nn.LSTM(4, 3, direction="bidirect"), [None, None, 4]),
    "cell": (lambda: nn.GRUCell(4, 3), [None, 4]),
}


@pytest.mark.parametrize("case", LAYERS)
def test_layers_load_at_any_size(reloaded, case):
    make, shape = LAYERS[case]
    layer = seeded(make())
    loaded = reloaded(layer, InputSpec(shape))
    assert layer.training and not loaded.training
    for free in (3, 5):
        x = paddle.to_tensor(floats(*(size or free for size in shape)))
        assert_same(loaded(x), layer.eval()(x))


def test_fine_tuning_and_exporting_again(reloaded):
    original = seeded(nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1D(4), nn.Tanh(), nn.Linear(4, 1)))
    loaded, x = reloaded(original, InputSpec([None, 3])), paddle.to_tensor(floats(6, 3))
    for layer in (original, loaded.train()):
        sgd = paddle.optimizer.SGD(0.1, layer.parameters())
        for _ in range(2):
            layer(x).square().mean().backward()
            sgd.step()
            sgd.clear_grad()
    want = original.eval()(x)
    assert_same(loaded.eval()(x), want)
    assert_same(reloaded(nn.Sequential(loaded, nn.Tanh()), InputSpec([None, 3]))(x), want.tanh())


class Counting(nn.Layer):
    def __init__(self):
        super().__init__()
        self.register_buffer("calls", paddle.zeros([]))
        self.scale = self.create_parameter([], default_initializer=nn.initializer.Constant(2.0))

    def forward(self, x, negate=False):
        self.calls = self.calls + 1
        return (-x if negate else x) * self.scale + self.calls

    @paddle.jit.to_static(input_spec=[InputSpec([None])])
    def shrink(self, x):
        return x / self.scale


def test_buffers_methods_and_plain_arguments(reloaded):
    layer, x = Counting(), paddle.ones([2])
    loaded = reloaded(layer, InputSpec([None]), True)
    assert layer.calls == 0
    assert [loaded(x)[0].item(), loaded(x=x)[0].item(), loaded.shrink(x)[0].item()] == [-1, 0, 0.5]
    with pytest.raises(ValueError, match=r"`x` must be float32\[-1\]"):
        loaded(paddle.ones([2, 2]))


def test_the_latest_call_stands_in_for_a_spec(reloaded):
    layer, x = paddle.jit.to_static(seeded(nn.Linear(3, 2))), paddle.ones([4, 3])
    want = layer(x)
    assert_same(reloaded(layer)(x), want)


@pytest.mark.slow
def test_threads_share_a_loaded_model(reloaded):
    loaded = reloaded(branches, InputSpec([None, 3]))
    inputs = [paddle.to_tensor(floats(2, 3, seed=i)) for i in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert_same(list(pool.map(lambda x: loaded(x).numpy(), inputs)), list(map(branches, inputs)))


@pytest.mark.slow
def test_a_model_loads_without_its_class(reloaded, tmp_path):
    reloaded(Counting(), InputSpec([None]))
    assert (
        run_python(
            "import paddle; print(paddle.jit.load('model')(paddle.ones([3])).tolist())", cwd=tmp_path
        ).stdout
        == "[3.0, 3.0, 3.0]\n"
    )


def test_inference_models(exe, tmp_path):
    x, label = static.data("x", [None, 3]), static.data("label", [None, 2])
    y = nn.functional.dropout(static.nn.fc(x, 2))
    loss = (y - label).square().mean()
    paddle.optimizer.Adam().minimize(loss)
    exe.run(static.default_startup_program())
    feed = {"x": floats(4, 3)}
    want = exe.run(static.default_main_program().clone(for_test=True), feed, [y])
    static.save_inference_model(str(tmp_path / "model"), [x], [y], exe)
    graph, weights = static.serialize_program(x, y), static.serialize_persistables(x, y, exe)
    for prefix, files in (
        (str(tmp_path / "model"), {}),
        (None, {"model_filename": graph, "params_filename": weights}),
    ):
        with static.scope_guard(static.Scope()):
            program, names, fetches = static.load_inference_model(prefix, exe, **files)
            assert names == ["x"] and sorted(program.state_dict()) == ["fc_0.b_0", "fc_0.w_0"]
            assert_same(exe.run(program, feed, fetches), want)
    with pytest.raises(ValueError, match="`label`"):
        static.save_inference_model(str(tmp_path / "model"), [x], [loss], exe)


def test_bad_files_are_named(reloaded, tmp_path):
    reloaded(nn.Sequential(nn.Linear(3, 2), nn.ReLU()), InputSpec([None, 3]))
    graph, prefix = tmp_path / "model.json", str(tmp_path / "model")
    text, old = graph.read_text(), (SAMPLES / "model.json").read_text()
    for changed, message in {
        text[:200]: r"model\.json.*damaged",
        text.replace('"version":2', '"version":3'): "version 3 of paddle_jax",
        text.replace("1.relu", "1.system"): "not supported: system",
        text.replace("[3,2]", "[4,2]"): r"model\.pdiparams.*does not match",
        old.replace('"version":1', '"version":2'): "version 2.*upgrade",
        old.replace("nn.functional.linear", "os.system"): "does not have: os.system",
        old.replace('"args":[', '"args":[' + "[" * 80 + "]" * 80 + ","): "nest more than",
    }.items():
        graph.write_text(changed)
        with pytest.raises(ValueError, match=message):
            paddle.jit.load(prefix)


def test_mutated_graphs_load_or_are_refused():
    rng, refused = random.Random(0), 0
    original = (SAMPLES / "training.json").read_text()
    for _ in range(300):
        node = document = json.loads(original)
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], list | dict) or not node[key] or rng.random() < 0.2:
                break
            node = node[key]
        node[key] = rng.choice([None, -7, "w", [], {}, [[]], {"var": "x"}, 1e400, {"block": {}}])
        try:
            _format.loads(json.dumps(document).encode())
        except _format.ProgramError:
            refused += 1
    assert refused > 150


@pytest.mark.slow
def test_version_1_of_a_model_still_loads():
    loaded, x = paddle.jit.load(str(SAMPLES / "model")), paddle.to_tensor(floats(5, 3))
    assert_same(loaded(x), loops(seeded(nn.Linear(3, 3))(x)))


def test_version_1_of_a_training_program_still_trains(exe):
    program = paddle.load(str(SAMPLES / "training.json"))
    static.load(program, str(SAMPLES / "training"))
    # Saved in mid-cycle; Adam's steps on a constant gradient are as long as its learning rate.
    got = [exe.run(program, {"x": 2.0}, ["w"])[0] for _ in range(3)]
    np.testing.assert_allclose(got, [0.9, 0.9, 0.8], rtol=1e-5)


def test_the_names_of_version_1_still_exist():
    assert not [name for name in (SAMPLES / "op_names.txt").read_text().split() if _catalog.find(name) is None]
