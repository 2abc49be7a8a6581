"""recompute gives the gradients of the plain call, and keeps less memory."""

import contextlib
import random
import weakref

import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker
from paddle.distributed.fleet.utils import recompute
from paddle.incubate.distributed.fleet import recompute_hybrid, recompute_sequential

from paddle_jax import engine
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import settings
from paddle_jax._core.runtime import scheduler

FORMS = pytest.mark.parametrize("reentrant", [True, False])
pytestmark = pytest.mark.filterwarnings("error:to_static runs")


def direct(function, *args, use_reentrant=True, **kwargs):
    return function(*args, **kwargs)


def leaf(*shape):
    return paddle.to_tensor(np.random.default_rng(0).normal(size=shape), "float32", stop_gradient=False)


def assert_as_direct(program):
    """`program` takes `recompute` or a stand-in for it, and returns tensors."""
    results = []
    for call in (direct, recompute):
        paddle.seed(1)
        np.random.seed(1)
        random.seed(1)
        results.append([each.numpy() for each in program(call)])
    assert len(results[0]) == len(results[1]) > 0
    for plain, again in zip(*results):
        np.testing.assert_allclose(again, plain, rtol=1e-5, atol=1e-6)


def gradients(layer):
    return [each.grad for each in layer.parameters()]


@FORMS
def test_gradients_with_dropout(reentrant, each_engine):
    def program(call):
        block, x = nn.Sequential(nn.Linear(4, 4), nn.Dropout(0.5), nn.Tanh()), leaf(3, 4)
        y = call(block, call(block, x, use_reentrant=reentrant), use_reentrant=reentrant)
        y.square().sum().backward()
        return [y, x.grad, *gradients(block), paddle.rand([2])]

    assert_as_direct(program)


@FORMS
def test_nested_arguments_results_and_closures(reentrant):
    def program(call):
        layer, x = nn.Linear(4, 4), leaf(3, 4)
        outside = layer(x)

        def block(pair, *, scale, same):
            assert pair[0] is same
            y = layer(pair[0]) * outside * scale * np.random.rand() * random.random()
            return {"y": y.reshape([-1]), "unused": y.exp(), "rest": (pair[1], y.argmax(), None, 3)}

        out = call(block, [x, outside], scale=2.0, same=x, use_reentrant=reentrant)
        assert out["rest"][2:] == (None, 3) and out["rest"][1].stop_gradient
        (out["y"].sum() + out["rest"][0].square().sum()).backward()
        return [x.grad, *gradients(layer)]

    assert_as_direct(program)


@FORMS
def test_blocks_within_blocks_and_second_derivatives(reentrant):
    def program(call):
        layer, x = nn.Linear(4, 4), leaf(3, 4)
        y = call(lambda a: call(layer, a.sin(), use_reentrant=reentrant).tanh(), x, use_reentrant=reentrant)
        (slope,) = paddle.grad(y.sum(), x, create_graph=True)
        assert layer.weight.grad is None
        (slope.square().sum() + y.sum()).backward()
        return [slope, x.grad, *gradients(layer)]

    assert_as_direct(program)


@FORMS
def test_a_hook_sees_the_whole_gradient_once(reentrant):
    layer, seen = nn.Linear(4, 4), []
    layer.weight.register_hook(seen.append)
    layer(recompute(layer, leaf(3, 4), use_reentrant=reentrant)).sum().backward()
    assert len(seen) == 1 and paddle.equal_all(seen[0], layer.weight.grad)


@FORMS
def test_tracked_streams_and_mixed_precision_are_restored(reentrant, monkeypatch):
    monkeypatch.setattr(settings, "cpu_amp", True)
    tracker, kinds = get_rng_state_tracker(), []

    def program(call):
        tracker.reset()
        tracker.add("local", 7)
        layer, x = nn.Linear(4, 4), leaf(3, 4)

        def block(a):
            with tracker.rng_state("local"):
                y = nn.functional.dropout(layer(a))
            kinds.append(y.dtype)
            return y

        with paddle.amp.auto_cast():
            y = call(block, x, use_reentrant=reentrant)
        y.astype("float32").sum().backward()
        return [x.grad, *gradients(layer), paddle.to_tensor(tracker.get_states_tracker()["local"])]

    assert_as_direct(program)
    tracker.reset()
    assert kinds == [paddle.float16] * 3


def test_without_preserved_streams_the_mask_is_new():
    x = paddle.ones([200])
    x.stop_gradient = False
    y = recompute(nn.Dropout(), x, preserve_rng_state=False)
    y.sum().backward()
    assert not paddle.equal_all(y, x.grad)


def test_inputs_without_gradients():
    layer, x = nn.Linear(4, 4), paddle.ones([1, 4])
    with pytest.warns(UserWarning, match="use_reentrant=False"):
        assert recompute(layer, x).stop_gradient
    (found,) = paddle.grad(recompute(layer, x, use_reentrant=False).sum(), layer.weight)
    assert (found == 1).all()


def test_misuse():
    y = recompute(paddle.exp, leaf(2))
    y.backward(retain_graph=True)
    y.backward()
    with pytest.raises(SystemError, match="retain_graph"):
        y.backward()
    sizes = iter([1, 2])
    with pytest.raises(RuntimeError, match="other shapes"):
        recompute(lambda x: x[: next(sizes)], leaf(2)).backward()
    with pytest.raises(TypeError, match="function or a Layer"):
        recompute(3)
    with pytest.raises(ValueError, match="segments"):
        recompute_sequential({"segments": 2}, [paddle.exp], leaf(2))
    with pytest.raises(AssertionError, match="mp_group"):
        recompute_hybrid({}, paddle.exp, leaf(2))


def test_sequential_and_hybrid():
    runs = []

    def program(call):
        runs.clear()
        model, x = nn.Sequential(*(nn.Linear(4, 4) for _ in range(5))), leaf(3, 4)
        for index, layer in enumerate(model):
            layer.register_forward_pre_hook(lambda *_, index=index: runs.append(index))
        if call is direct:
            y = model(x).sin()
        else:
            y = recompute_sequential({"segments": 2}, model, x)
            y = recompute_hybrid({"mp_group": paddle.distributed.get_group()}, paddle.sin, y)
        y.sum().backward()
        return [x.grad, *gradients(model)]

    assert_as_direct(program)
    assert runs == [0, 1, 2, 3, 4, 0, 1]


@pytest.mark.parametrize("whole_step", [False, True])
def test_under_to_static(whole_step):
    tracker = get_rng_state_tracker()

    def program(call):
        tracker.reset()
        tracker.add("local", 7)
        table, layers = nn.Embedding(5, 4), nn.Sequential(nn.Linear(4, 4), nn.Dropout(), nn.Tanh())

        def block(ids, scale):
            with tracker.rng_state("local"):
                y = layers(table(ids))
            return nn.functional.dropout(y) * scale, ids + 1

        def step(ids):
            loss = call(block, ids, scale=2.0, use_reentrant=False)[0].square().sum()
            if whole_step:
                loss.backward()
            return loss

        step = paddle.jit.to_static(step) if call is recompute else step
        losses = [step(paddle.to_tensor([index, 1, 4])) for index in range(4)]
        if not whole_step:
            sum(losses).backward()
        return [*losses, table.weight.grad, *gradients(layers)]

    assert_as_direct(program)
    tracker.reset()


def test_under_to_static_a_block_may_write_to_buffers():
    def program(call):
        norm, x = nn.BatchNorm1D(4), leaf(3, 4)
        forward = lambda x: call(norm, x).sin().sum()  # noqa: E731
        forward = paddle.jit.to_static(forward) if call is recompute else forward
        for _ in range(3):
            forward(x).backward()
        return [x.grad, norm.weight.grad, norm._mean, norm._variance]

    assert_as_direct(program)


def test_a_training_loop_compiles_once():
    block, x = nn.Sequential(nn.Linear(4, 4), nn.Dropout()), leaf(3, 4).detach()
    optimizer, counts = paddle.optimizer.SGD(0.1, block.parameters()), []
    with engine.using_mode("compiled"):
        for _ in range(5):
            recompute(block, recompute(block, x, use_reentrant=False)).sum().backward()
            optimizer.step()
            optimizer.clear_grad()
            counts.append((scheduler.stats.compiles, scheduler.stats.compiled_runs))
    assert counts[4] == (counts[2][0], counts[2][1] + 2)


def test_in_a_static_program():
    with contextlib.ExitStack() as stack:
        paddle.enable_static()
        stack.callback(paddle.disable_static)
        stack.enter_context(paddle.static.program_guard(paddle.static.Program()))
        x = paddle.static.data("x", [2])
        x.stop_gradient = False
        slope = paddle.static.gradients(recompute(paddle.square, x), x)
        (found,) = paddle.static.Executor().run(feed={"x": np.float32([1, 2])}, fetch_list=slope)
    assert found.tolist() == [2, 4]


@FORMS
def test_intermediate_values_are_dropped(reentrant):
    inner = []

    def block(x):
        hidden = x.tanh()
        inner.append(weakref.ref(hidden._value))
        return (hidden * hidden).reshape([-1])

    y = recompute(block, leaf(3, 4), use_reentrant=reentrant)
    assert inner[0]() is None and not y.stop_gradient


def scratch_bytes(call, static, monkeypatch):
    """What XLA sets aside for a training step through 4 blocks of 6 layers, in units of one activation."""
    sizes, compile_ = [], disk_cache.load_or_compile

    def measured(lowered, *rest):
        found = compile_(lowered, *rest)
        sizes.append(found[0].memory_analysis().temp_size_in_bytes)
        return found

    weights, x = [paddle.create_parameter([16, 16], "float32") for _ in range(4)], leaf(2048, 16)

    def block(x, weight):
        for _ in range(6):
            x = (x @ weight).tanh()
        return x

    def forward(x):
        for weight in weights:
            x = call(block, x, weight)
        return x.square().sum()

    forward = paddle.jit.to_static(forward) if static else forward
    forward(x)
    engine.synchronize()
    scheduler.forget_all()
    with monkeypatch.context() as patch, engine.using_mode("compiled"):
        patch.setattr(disk_cache, "load_or_compile", measured)
        forward(x).backward()
        engine.synchronize()
    assert len(sizes) == 1
    return sizes[0] / (x.size * 4)


@pytest.mark.slow
@pytest.mark.parametrize("static", [False, True])
def test_a_fused_step_needs_less_memory(static, monkeypatch):
    plain, saving = (scratch_bytes(call, static, monkeypatch) for call in (direct, recompute))
    assert plain >= 24 and saving < 0.5 * plain
