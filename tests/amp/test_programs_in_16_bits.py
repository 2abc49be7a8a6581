import numpy as np
import paddle
import pytest
from paddle import nn, static

from tests.oracle import floats

BATCHES = [floats(4, 3, seed=i) * (np.inf if i == 1 else 1) for i in range(4)]


def network():
    weights = [nn.initializer.Assign(floats(*shape)) for shape in ((3, 4), (4, 2))]
    return nn.Sequential(nn.Linear(3, 4, weights[0]), nn.LayerNorm(4), nn.Linear(4, 2, weights[1]))


def eager_losses(level, cast_parameters=True):
    model = network()
    optimizer = paddle.optimizer.Adam(0.05, parameters=model.parameters())
    if cast_parameters:
        paddle.amp.decorate(model, optimizer, level)
    scaler, losses = paddle.amp.GradScaler(init_loss_scaling=64.0), []
    for batch in BATCHES:
        with paddle.amp.auto_cast(level=level, use_promote=cast_parameters):
            loss = model(paddle.to_tensor(batch)).square().mean()
        scaler.scale(loss).backward()
        scaler.minimize(optimizer, loss)
        optimizer.clear_grad()
        losses.append(loss.item())
    return losses


@pytest.fixture
def executor():
    with static.scope_guard(static.Scope()), static.program_guard(static.Program(), static.Program()):
        yield static.Executor()
    paddle.disable_static()


def assert_trains(executor, loss, scale, expected):
    executor.run(static.default_startup_program())
    runs = [executor.run(feed={"x": batch}, fetch_list=[loss, scale]) for batch in BATCHES]
    np.testing.assert_allclose([each[0] for each in runs], expected, rtol=2e-3)
    assert [each[1].item() for each in runs] == [64, 32, 32, 32] and runs[3][0] < runs[0][0]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["O1", "O2"])
def test_auto_cast_and_a_scaler_train_as_in_eager_mode(executor, level):
    expected = eager_losses(level)
    paddle.enable_static()
    model = network()
    model, optimizer = paddle.amp.decorate(model, paddle.optimizer.Adam(0.05), level)
    scaler = paddle.amp.GradScaler(init_loss_scaling=64.0)
    with paddle.amp.auto_cast(level=level):
        output = model(static.data("x", [-1, 3]))
        loss = output.square().mean()
    assert output.dtype == paddle.float16 and (model[0].weight.dtype == paddle.float16) == (level == "O2")
    scaler.minimize(optimizer, scaler.scale(loss))
    assert_trains(executor, loss, scaler._scale, expected)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["O1", "O2"])
def test_static_decorate_casts_a_finished_program(executor, level):
    expected = eager_losses(level, cast_parameters=False)
    paddle.enable_static()
    loss = network()(static.data("x", [-1, 3])).square().mean()
    optimizer = static.amp.decorate(paddle.optimizer.Adam(0.05), level=level, init_loss_scaling=64.0)
    optimizer.minimize(loss)
    optimizer.amp_init(paddle.CPUPlace())
    assert_trains(executor, loss, optimizer.get_loss_scaling(), expected)


def test_guards_and_black_variables_choose_the_ops(executor):
    paddle.enable_static()
    x = static.data("x", [2, 2])
    with static.amp.fp16_guard():
        guarded, black = x @ x, x @ (x + 1)
    outside = guarded @ x
    lists = static.amp.CustomOpLists(custom_black_varnames=[black.name])
    names = static.amp.cast_model_to_fp16(static.default_main_program(), lists)
    static.amp.cast_parameters_to_fp16(None, static.default_main_program(), to_fp16_var_names=names)
    fetched = executor.run(feed={"x": floats(2, 2)}, fetch_list=[guarded, black, outside])
    assert [each.dtype.name for each in fetched] == ["float16", "float32", "float32"]


def test_a_saved_model_keeps_its_precision(tmp_path):
    model, x, spec = network(), paddle.to_tensor(BATCHES[0]), [static.InputSpec([None, 3])]
    paddle.jit.save(model, str(tmp_path / "exact"), spec)
    with paddle.amp.auto_cast():
        paddle.jit.save(model, str(tmp_path / "mixed"), spec)
        expected = model(x)
        assert paddle.jit.load(str(tmp_path / "exact"))(x).dtype == paddle.float32
    got = paddle.jit.load(str(tmp_path / "mixed"))(x)
    assert got.dtype == paddle.float16 and got.tolist() == expected.tolist()


def test_a_program_always_has_master_weights():
    optimizer = paddle.optimizer.SGD(parameters=network().parameters())
    with pytest.raises(NotImplementedError, match="master_weight=False"):
        static.amp.decorate(optimizer, level="O2", master_weight=False)
    assert static.amp.decorate(optimizer, level="O2", master_grad=True)._multi_precision
