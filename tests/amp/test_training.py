import warnings

import numpy as np
import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paddle import nn
from paddle.amp import GradScaler, auto_cast, decorate

from paddle_jax import engine
from tests.oracle import floats, seeded


class Counting(paddle.optimizer.SGD):
    """Keeps state that only it knows of."""

    steps = 0

    def _append_optimize_op(self, block, pair):
        self.steps += 1
        pair[0].set_value(pair[0] - 0.1 * pair[1] / self.steps)


class OwnStep(paddle.optimizer.SGD):
    def step(self):
        for each in self._parameter_list:
            each.set_value(each - 0.1 * each.grad)


STOCK = "SGD Momentum Adam AdamW Adamax Lamb NAdam RAdam Adagrad Adadelta RMSProp ASGD Rprop"
OPTIMIZERS = [*(getattr(paddle.optimizer, name) for name in STOCK.split()), Counting, OwnStep]


def trainer(kind, scaler, **options):
    layer = seeded(nn.Linear(3, 2))
    optimizer = kind(0.01, parameters=layer.parameters(), **options)

    def step(x):
        scaler.scale((layer(x) ** 2).mean()).backward()
        scaler.step(optimizer)
        scaler.update()
        optimizer.clear_grad()

    return step, lambda: [each.numpy() for each in (*layer.parameters(), *optimizer.state_dict().values())]


def batches(overflows):
    return [paddle.to_tensor(floats(4, 3, seed=i) * (np.inf if bad else 1)) for i, bad in enumerate(overflows)]


def assert_skips(kind, overflows, wrap=lambda step: step, **options):
    """Training with the bad batches ends where training without them does."""
    step, state = trainer(kind, GradScaler(init_loss_scaling=64.0, incr_every_n_steps=2), **options)
    plain_step, plain_state = trainer(kind, GradScaler(False), **options)
    step = wrap(step)
    for batch, bad in zip(batches(overflows), overflows):
        step(batch)
        if not bad:
            plain_step(batch)
    for got, want in zip(state(), plain_state(), strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-7)
    return step


@pytest.mark.parametrize("kind", OPTIMIZERS)
def test_a_skipped_step_leaves_no_trace(kind):
    assert_skips(kind, [True, False, True, True, False, False, True])


@pytest.mark.slow
def test_skipping_with_a_clip_on_every_path(each_engine):
    assert_skips(paddle.optimizer.AdamW, [False, True, False], grad_clip=nn.ClipGradByGlobalNorm(0.1))


def test_a_whole_scaled_step_is_captured():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        step = assert_skips(paddle.optimizer.Adam, [0, 0, 0, 0, 1, 0, 1, 1, 0, 1], paddle.jit.to_static)
    assert step.get_traced_count() <= 3


@pytest.mark.slow
def test_a_step_is_one_program_whether_it_is_skipped_or_not():
    step, _ = trainer(paddle.optimizer.Adam, GradScaler(init_loss_scaling=8.0, incr_every_n_steps=2))
    inputs = batches([False, False, False, True, False, False, True])
    with engine.using_mode("compiled"):
        for batch in inputs[:3]:
            step(batch)
        before = engine.stats()
        for batch in inputs[3:]:
            step(batch)
        after = engine.stats()
    changes = {key: value - vars(before)[key] for key, value in vars(after).items() if value != vars(before)[key]}
    assert list(changes.values()) == [4], changes


@pytest.mark.slow
@given(st.lists(st.booleans(), max_size=12), st.integers(1, 3), st.integers(1, 3))
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
def test_the_scale_follows_the_runs_of_good_and_bad_steps(overflows, up, down):
    scaler = GradScaler(True, 16.0, 4.0, 0.5, up, down)
    step, _ = trainer(paddle.optimizer.SGD, scaler)
    scale, good, bad = 16.0, 0, 0
    for batch, overflows_now in zip(batches(overflows), overflows):
        step(batch)
        good, bad = (0, bad + 1) if overflows_now else (good + 1, 0)
        scale *= 4.0 if good == up else 0.5 if bad == down else 1
        good, bad = good % up, bad % down
    state = scaler.state_dict()
    assert (state["scale"].tolist(), state["incr_count"], state["decr_count"]) == ([scale], good, bad)


def test_each_optimizer_skips_by_its_own_gradients():
    weights = [
        paddle.create_parameter([1], "float32", default_initializer=nn.initializer.Constant(1)) for _ in "ab"
    ]
    optimizers = [paddle.optimizer.SGD(0.5, parameters=[{"params": [each]}]) for each in weights]
    scaler = GradScaler(init_loss_scaling=4.0)
    scaler.scale(weights[0] * np.inf + weights[1]).backward()
    for optimizer in optimizers:
        scaler.unscale_(optimizer)
    with pytest.raises(RuntimeError, match="unscale_"):
        scaler.unscale_(optimizers[0])
    for optimizer in optimizers:
        scaler.step(optimizer)
    with pytest.raises(RuntimeError, match="step"):
        scaler.step(optimizers[0])
    scaler.update()
    assert [each.item() for each in (*weights, weights[1].grad, scaler._scale)] == [1, 0.5, 1, 2]


def test_minimize_with_a_fixed_scale():
    weight = paddle.to_tensor([1.0], stop_gradient=False)
    optimizer = paddle.optimizer.SGD(0.25, parameters=[weight])
    scaler = paddle.amp.AmpScaler(init_loss_scaling=8.0, use_dynamic_loss_scaling=False)
    for factor in (1.0, np.nan, 2.0):
        scaled = scaler.scale(weight * factor)
        scaled.backward()
        scaler.minimize(optimizer, scaled)
        optimizer.clear_grad()
    assert (weight.item(), scaler.state_dict()["scale"]) == (0.25, 8) and not scaler.is_use_dynamic_loss_scaling()


def test_settings_and_state_survive_a_file(tmp_path):
    scaler, fresh = GradScaler(), GradScaler()
    values = {"init_loss_scaling": 32.0, "incr_ratio": 3.0, "decr_ratio": 0.25}
    values |= {"incr_every_n_steps": 5, "decr_every_n_nan_or_inf": 4}
    for name, value in values.items():
        getattr(scaler, f"set_{name}")(value)
    scaler.update()
    paddle.save(scaler.state_dict(), str(tmp_path / "scaler"))
    fresh.load_state_dict(paddle.load(str(tmp_path / "scaler")))
    assert {name: getattr(fresh, f"get_{name}")() for name in values} == values
    assert fresh.state_dict() == scaler.state_dict() and fresh.state_dict()["incr_count"] == 1
    for error, call in [
        (RuntimeError, lambda: fresh.load_state_dict({})),
        (AssertionError, lambda: GradScaler(incr_ratio=1.0)),
        (AssertionError, lambda: fresh.set_decr_ratio(1.0)),
        (TypeError, lambda: fresh.scale(1.0)),
    ]:
        with pytest.raises(error):
            call()


def test_bfloat16_turns_dynamic_scaling_off():
    scaler, loss = GradScaler(), paddle.ones([])
    with auto_cast(dtype="bfloat16"), pytest.warns(UserWarning, match="bfloat16"):
        assert scaler.scale(loss) is loss and scaler.state_dict() == {}


@pytest.mark.parametrize(("dtype", "layer_norm"), [("float16", "float32"), ("bfloat16", "bfloat16")])
def test_decorate_keeps_norms_and_excluded_layers_wide(dtype, layer_norm):
    inner = nn.Sequential(nn.Linear(2, 2))
    model = nn.Sequential(nn.Linear(2, 2), nn.LayerNorm(2), nn.BatchNorm1D(2), nn.Conv1D(2, 2, 1), inner)
    assert decorate([model], None, "O2", dtype, save_dtype="float32", excluded_layers=[nn.Conv1D, inner]) == [
        model
    ]
    kinds = [str(layer.parameters()[0].dtype).removeprefix("paddle.") for layer in model]
    assert kinds == [dtype, layer_norm, "float32", "float32", "float32"]
    assert {each.dtype for each in model.state_dict().values()} == {paddle.float32}
    assert model.state_dict()["0.weight"].name == model[0].weight.name


@pytest.mark.parametrize("kind", ["SGD", "AdamW", "RMSProp"])
@pytest.mark.parametrize("master_weight", [None, False])
def test_a_master_weight_adds_up_steps_too_small_for_16_bits(kind, master_weight):
    layer = nn.Linear(1, 1, nn.initializer.Constant(1), False)
    optimizer = getattr(paddle.optimizer, kind)(4e-5, parameters=layer.parameters())
    decorate(layer, optimizer, "O2", master_weight=master_weight)
    for _ in range(12):
        with auto_cast(level="O2"):
            layer(paddle.ones([1])).backward()
            optimizer.step()
        optimizer.clear_grad()
    assert layer.weight.dtype == paddle.float16 and (layer.weight.item() < 1) == (master_weight is None)


def test_master_gradients_add_up_in_float32():
    layer = nn.Linear(1, 1, nn.initializer.Constant(1), False)
    optimizer = paddle.optimizer.SGD(
        2.0**-12, parameters=layer.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1e9)
    )
    decorate(layer, optimizer, "O2", master_grad=True)
    for expected in (0.5, 0.0):
        for value in (2048.0, 0.25):
            with auto_cast(level="O2"):
                layer(paddle.full([1], value)).backward()
        assert (layer.weight.grad.dtype, layer.weight.grad.item()) == (paddle.float32, 2048.25)
        optimizer.step()
        optimizer.clear_grad()
        assert layer.weight.item() == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("error", "options"),
    [
        (ValueError, {"level": "O0"}),
        (ValueError, {"dtype": "int8"}),
        (ValueError, {"save_dtype": "int8"}),
        (TypeError, {"models": "model"}),
        (RuntimeError, {"models": ["model"]}),
        (TypeError, {"optimizers": 1}),
        (TypeError, {"excluded_layers": 1}),
    ],
)
def test_decorate_checks_its_arguments(error, options):
    with pytest.raises(error):
        paddle.amp.amp_decorate(**{"models": nn.Linear(1, 1), "level": "O2"} | options)


@pytest.mark.parametrize("configs", ["O1", "O2", {"level": "O2", "dtype": "bfloat16", "init_loss_scaling": 8.0}])
@pytest.mark.filterwarnings("ignore:bfloat16")
def test_model_trains_and_evaluates(configs):
    network = seeded(nn.Linear(3, 2))
    model = paddle.Model(network)
    model.prepare(paddle.optimizer.SGD(0.2, parameters=network.parameters()), nn.MSELoss(), amp_configs=configs)
    x = floats(8, 3)
    first = model.eval_batch(x, x[:, :2])[0]
    for _ in range(12):
        model.train_batch(x, x[:, :2])
    assert model.eval_batch(x, x[:, :2])[0] < first / 4 and model.predict_batch(x)[0].shape == (8, 2)
