"""Saving and resuming, master weights, and how a step meets the engine."""

import copy
import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paddle_jax as paddle
from paddle_jax import engine, nn
from paddle_jax.utils import unique_name
from tests.optimizer.test_rules import RULES, backward
from tests.oracle import floats, seeded


@pytest.fixture(autouse=True)
def _without_compiles():
    with engine.using_mode("host"), unique_name.guard():
        yield


def build(name="Adam", sizes=(2, 3, 3, 3), dtype="float32", **options):
    net = seeded(nn.Sequential(*(nn.Linear(*pair) for pair in itertools.pairwise(sizes))))
    net.to(dtype=dtype)
    options = {"learning_rate": 0.1} | RULES[name] | options
    return net, getattr(paddle.optimizer, name)(parameters=net.parameters(), **options)


def train(net, optimizer, steps, used=slice(None)):
    for step in steps:
        backward(paddle, net.parameters()[used], step)
        optimizer.step()
        optimizer.clear_grad()
    return [each.numpy() for each in net.parameters()]


def frozen(state):
    return {key: frozen(each) if isinstance(each, dict) else np.array(each) for key, each in state.items()}


@pytest.mark.parametrize("name", RULES)
@settings(max_examples=4, deadline=None, derandomize=True, database=None)
@given(stop=st.integers(0, 7), already=st.integers(0, 2), renamed=st.booleans(), arrays=st.booleans())
def test_resumes_bit_for_bit(name, stop, already, renamed, arrays):
    with unique_name.guard():
        net, optimizer = build(name)
        train(net, optimizer, range(stop))
        weights, state = frozen(net.state_dict()), (frozen if arrays else copy.deepcopy)(optimizer.state_dict())
        straight = train(net, optimizer, range(stop, 9))
    with unique_name.guard():
        for _ in range(8 * renamed):  # so that the numbers pass from 9 to 10
            nn.Linear(1, 1)
        net, optimizer = build(name)
        train(net, optimizer, range(already))
        net.set_state_dict(weights)
        optimizer.set_state_dict(dict(reversed(state.items())))
        np.testing.assert_equal(train(net, optimizer, range(stop, 9)), straight)


def test_loading_neither_changes_nor_shares_the_dict():
    net, optimizer = build(learning_rate=paddle.optimizer.lr.StepDecay(0.1, 1))
    train(net, optimizer, range(2))
    state = optimizer.state_dict()
    before = frozen(state)
    other = paddle.optimizer.Adam(paddle.optimizer.lr.StepDecay(0.1, 1), parameters=net.parameters())
    other.set_state_dict(state)
    np.testing.assert_equal(frozen(other.state_dict()), before)
    train(net, other, range(2))
    np.testing.assert_equal(frozen(state), before)


@pytest.mark.parametrize(
    ("saved", "used", "message"),
    [
        ({"sizes": (2, 3, 4, 3)}, slice(None), r"state has: linear_0\.w_0.*optimizer has: linear_3\.w_0"),
        ({}, slice(0, 4), "by name or by position"),
        ({"name": "Momentum"}, slice(None), "another kind of optimizer"),
        ({"name": "RAdam"}, slice(None), "lacks beta1_pow_acc"),
    ],
    ids=["shapes", "ambiguous", "kind", "slots"],
)
def test_a_state_that_does_not_fit_changes_nothing(saved, used, message):
    net, optimizer = build(**saved)
    train(net, optimizer, range(1), used)
    state = optimizer.state_dict() | {"LR_Scheduler": {"last_epoch": 5, "last_lr": 0.5}}
    net, optimizer = build(learning_rate=paddle.optimizer.lr.StepDecay(0.1, 1))
    train(net, optimizer, range(2))
    before = frozen(optimizer.state_dict())
    with pytest.raises(AssertionError, match=message):
        optimizer.set_state_dict(state)
    np.testing.assert_equal(frozen(optimizer.state_dict()), before)


def test_a_wrong_shape_under_the_right_name_is_refused():
    net, optimizer = build()
    train(net, optimizer, range(1))
    with pytest.raises(AssertionError, match=r"linear_1\.b_0_moment2_0' has shape \[4\]"):
        optimizer.set_state_dict(optimizer.state_dict() | {"linear_1.b_0_moment2_0": np.zeros(4)})


def test_unused_parameters_resume_by_position_where_shapes_tell_them_apart():
    net, optimizer = build("Momentum", (2, 3, 4, 5))
    train(net, optimizer, range(2), slice(2, 4))
    _, rebuilt = build("Momentum", (2, 3, 4, 5))
    rebuilt.set_state_dict(optimizer.state_dict())
    expected = {key.replace("linear_1", "linear_4"): each for key, each in optimizer.state_dict().items()}
    np.testing.assert_equal(frozen(rebuilt.state_dict()), frozen(expected))


def test_a_subclass_that_makes_its_slots_late_resumes():
    class Summing(paddle.optimizer.Optimizer):
        def _append_optimize_op(self, block, param_and_grad):
            total = self._add_accumulator("total", param_and_grad[0]).add_(param_and_grad[1])
            param_and_grad[0].subtract_(self.get_lr() * total)

    net = build()[0]
    first, second = Summing(0.1, net.parameters()), Summing(0.1, net.parameters())
    train(net, first, range(2))
    second.set_state_dict(frozen(first.state_dict()))
    weights = frozen(net.state_dict())
    straight = train(net, first, range(2))
    net.set_state_dict(weights)
    np.testing.assert_equal(train(net, second, range(2)), straight)


def test_parameters_with_one_name_keep_separate_slots():
    with unique_name.guard():
        twin = build()[0]
    net = build()[0]
    both = nn.Sequential(net, twin)
    alone, optimizer = build()
    together = train(both, paddle.optimizer.Adam(0.1, parameters=both.parameters(), **RULES["Adam"]), range(3))
    np.testing.assert_equal(together[:6], train(alone, optimizer, range(3)))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("name", ["SGD", "Momentum", "AdamW"])
def test_master_weights_keep_steps_too_small_for_the_parameter(name, dtype):
    def run(parameter, optimizer):
        for _ in range(40):
            parameter.grad = paddle.ones_like(parameter)
            optimizer.step()

    def made(dtype):
        parameter = paddle.create_parameter([2], dtype, default_initializer=nn.initializer.Constant(1.0))
        return parameter, getattr(paddle.optimizer, name)(1e-4, parameters=[parameter], multi_precision=True)

    (narrow, optimizer), (wide, reference), (again, resumed) = made(dtype), made("float32"), made(dtype)
    run(narrow, optimizer)
    state = optimizer.state_dict()
    assert all(key.startswith(f"{narrow.name}_fp32_master_0_") for key in state.keys() - {"master_weights"})
    resumed.set_state_dict(state)
    run(again, resumed)
    run(wide, reference)
    run(wide, reference)
    np.testing.assert_array_equal(resumed.state_dict()["master_weights"][again.name].numpy(), wide.numpy())
    np.testing.assert_array_equal(again.numpy(), wide.astype(dtype).numpy())
    assert float(again[0]) < 1


def test_a_missing_master_weight_is_taken_from_the_parameter_as_loaded_later():
    net, optimizer = build("Momentum")
    train(net, optimizer, range(2))
    half, resumed = build("Momentum", dtype="float16", multi_precision=True)
    resumed.set_state_dict(optimizer.state_dict())
    half.set_state_dict({key: each.astype("float16") for key, each in net.state_dict().items()})
    for got, expected in zip(train(half, resumed, [2]), train(net, optimizer, [2])):
        np.testing.assert_allclose(got, expected, atol=3e-3)


def test_lr_ratio_scales_the_step_and_the_decay():
    net, optimizer = build("AdamW", lr_ratio=lambda parameter: 0.25 if parameter.ndim == 1 else 1.0)
    got = train(net, optimizer, range(3))
    np.testing.assert_allclose(got[1], train(*build("AdamW", learning_rate=0.025), range(3))[1], rtol=1e-6)
    np.testing.assert_allclose(got[0], train(*build("AdamW"), range(3))[0], rtol=1e-6)


@pytest.mark.parametrize("hooked", [False, True])
def test_rescale_grad_comes_before_weight_decay(hooked):
    class Hooked(paddle.optimizer.Momentum):
        def _finish_update(self, block, parameters_and_grads):
            """Being overridden, this makes each stage of the step run apart."""

    parameter = paddle.to_tensor([2.0], stop_gradient=False)
    parameter.grad = paddle.to_tensor([8.0])
    kind = Hooked if hooked else paddle.optimizer.Momentum
    kind(0.5, parameters=[parameter], weight_decay=0.5, rescale_grad=0.25).step()
    assert parameter.item() == 2 - 0.5 * (0.25 * 8 + 0.5 * 2)


def test_lazy_mode_leaves_unused_rows_of_a_sparse_table():
    table = nn.Embedding(3, 1, sparse=True, weight_attr=nn.initializer.Constant(1.0))
    optimizer = paddle.optimizer.Adam(0.1, parameters=table.parameters(), lazy_mode=True)
    for row in (0, 1):
        table(paddle.to_tensor([row])).sum().backward()
        optimizer.step()
        optimizer.clear_grad()
    second_step = 0.1 * (0.1 / (1 - 0.9**2)) / np.sqrt(0.001 / (1 - 0.999**2))
    np.testing.assert_allclose(table.weight.numpy().ravel(), [0.9, 1 - second_step, 1], rtol=1e-5)


def test_lbfgs_resumes_exactly():
    def run(x, optimizer):
        def closure():
            optimizer.clear_grad()
            loss = (x**4 + x * paddle.to_tensor(floats(3))).sum()
            loss.backward()
            return loss

        optimizer.step(closure)
        return x.numpy()

    first, second = (paddle.to_tensor([1.0, 2.0, -1.0], stop_gradient=False) for _ in range(2))
    optimizer, resumed = (paddle.optimizer.LBFGS(0.5, 3, parameters=[each]) for each in (first, second))
    second.set_value(run(first, optimizer))
    resumed.set_state_dict(optimizer.state_dict())
    np.testing.assert_array_equal(run(second, resumed), run(first, optimizer))


def test_changing_numbers_compiles_one_step():
    schedule = paddle.optimizer.lr.LinearWarmup(0.1, 3, 0, 0.1)
    clip = nn.ClipGradByGlobalNorm(1.0)
    net, optimizer = build("AdamW", (2, 7), learning_rate=schedule, grad_clip=clip, lr_ratio=lambda p: p.ndim)
    with engine.using_mode("compiled"):
        engine.synchronize()
        before = engine.stats()
        for step in range(5):
            net(paddle.to_tensor(floats(4, 2, seed=step))).sum().backward()
            optimizer.step()
            optimizer.clear_grad()
            schedule.step()
            optimizer._beta1, optimizer._weight_decay, clip.clip_norm = 0.1 * step, 0.1 * step, 1.0 + step
        after = engine.stats()
    assert after.compiled_runs - before.compiled_runs == 5
    assert after.compiles - before.compiles == 1


@pytest.mark.parametrize("mode", ["host", "compiled"])
def test_a_step_voided_by_a_bad_index_leaves_no_trace(mode):
    table = seeded(nn.Embedding(3, 2))
    optimizer = paddle.optimizer.Adam(0.1, parameters=table.parameters())

    def step(offset):
        table(table.weight.argmax(1) + offset).sum().backward()
        optimizer.step()
        optimizer.clear_grad()

    with engine.using_mode(mode):
        step(0)
        before = frozen(optimizer.state_dict() | table.state_dict())
        with pytest.raises(ValueError, match="must be in"):
            step(5)
        np.testing.assert_equal(frozen(optimizer.state_dict() | table.state_dict()), before)
        step(0)
        assert optimizer.state_dict()["embedding_0.w_0_beta1_pow_acc_0"].item() == pytest.approx(0.9**3)
