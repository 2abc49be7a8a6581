"""recompute gives the gradients of the plain call, and keeps less memory."""

import contextlib
import functools
import random
import types
import weakref

import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.distributed import fleet
from paddle.distributed.fleet.meta_parallel import PipelineLayer, get_rng_state_tracker
from paddle.distributed.fleet.utils import recompute
from paddle.incubate.distributed.fleet import recompute_hybrid, recompute_sequential

from paddle_jax import engine
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import settings
from paddle_jax._core.runtime import scheduler
from tests.distributed.held import bytes_held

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


@contextlib.contextmanager
def in_a_program():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
            yield
    finally:
        paddle.disable_static()


def run_program(x, fetches, steps=1):
    executor = paddle.static.Executor()
    executor.run(paddle.static.default_startup_program())
    return [executor.run(feed={"x": x.numpy()}, fetch_list=fetches, return_numpy=False) for _ in range(steps)][-1]


def test_in_a_static_program():
    """With random numbers, writes, running statistics, second derivatives and one for a variable inside."""

    def program(call):
        given, inside = leaf(4, 3), []
        with in_a_program():
            linear, norm, x = nn.Linear(3, 3), nn.BatchNorm1D(3), paddle.static.data("x", [None, 3])
            x.stop_gradient = False

            def block(x):
                inside.append(linear(x).tanh())
                hidden = norm(nn.functional.dropout(inside[-1].sin(), 0.3).exp()) * x
                hidden[:, 1].scale_(2.0)
                return hidden.cos().square() + inside[-1]

            loss = call(block, call(block, x)).mean()
            slopes = paddle.static.gradients(loss, [x, inside[0]])
            paddle.optimizer.SGD(0.1).minimize(loss + slopes[0].square().sum())
            return run_program(given, [loss, *slopes, inside[1], linear.weight, norm._mean], steps=2)

    assert_as_direct(program)


@FORMS
def test_intermediate_values_are_dropped(reentrant):
    inner = []

    def block(x):
        hidden = x.tanh()
        inner.append(weakref.ref(hidden._value))
        return (hidden * hidden).reshape([-1])

    y = recompute(block, leaf(3, 4), use_reentrant=reentrant)
    assert inner[0]() is None and not y.stop_gradient


def test_offload_raises_on_an_accelerator(monkeypatch):
    accelerator = types.SimpleNamespace(traits=lambda: types.SimpleNamespace(on_host=False))
    monkeypatch.setattr("paddle_jax.distributed.fleet._parts.place", accelerator)
    layer, strategy = nn.Linear(2, 2), fleet.DistributedStrategy()
    strategy.hybrid_configs["pp_configs"].enable_offload_queue = True
    optimizer = paddle.optimizer.SGD(parameters=layer.parameters())
    for call in (
        lambda: recompute(layer, leaf(2), offload_indices=[0]),
        lambda: PipelineLayer([layer], num_stages=1, recompute_interval=1, recompute_ctx={"offload": True}),
        lambda: paddle.distributed.sharding.group_sharded_parallel(layer, optimizer, "os_g", offload=True),
        lambda: fleet.Fleet().distributed_optimizer(optimizer, strategy),
    ):
        with pytest.raises(NotImplementedError, match="offload"):
            call()


def block_of_six(x, weight):
    for _ in range(6):
        x = (x @ weight).tanh()
    return x


def through_blocks(call, x, weights):
    ends = [x]
    for weight in weights:
        ends.append(call(block_of_six, ends[-1], weight))
    return ends[-1].sum(), ends[1:]


def dynamic_step(x, saves, wrapper=lambda function: function):
    weights = [paddle.create_parameter([16, 16], "float32") for _ in range(4)]
    wrapper(lambda x: through_blocks(recompute if saves else direct, x, weights)[0])(x).backward()
    return weights[0].grad.numpy()


def program_step(x, saves, way):
    with in_a_program():
        weights = [paddle.create_parameter([16, 16], "float32") for _ in range(4)]
        call = recompute if saves and way == "call" else direct
        loss, ends = through_blocks(call, paddle.static.data("x", x.shape), weights)
        if way == "strategy":
            strategy = fleet.DistributedStrategy()
            strategy.recompute, strategy.recompute_configs = saves, {"checkpoints": [each.name for each in ends]}
            pairs = fleet.Fleet().distributed_optimizer(paddle.optimizer.SGD(), strategy).minimize(loss)[1]
        else:
            pairs = paddle.static.append_backward(
                loss, checkpoints=ends if saves and way == "checkpoints" else None
            )
        return run_program(x, [gradient for _, gradient in pairs])[0].numpy()


STEPS = {
    "eager": dynamic_step,
    "to_static": lambda x, saves: dynamic_step(x, saves, paddle.jit.to_static),
    **{way: functools.partial(program_step, way=way) for way in ("call", "checkpoints", "strategy")},
}


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_fused_step_needs_less_memory(step, monkeypatch):
    """What XLA sets aside for a training step through 4 blocks of 6 layers, in units of one activation."""
    rows = 2048 + 8 * list(STEPS.values()).index(step)  # or one would load another's program from disk
    sizes, compile_, x = [], disk_cache.load_or_compile, leaf(rows, 16)

    def measured(lowered, *rest):
        found = compile_(lowered, *rest)
        sizes[-1] = max(sizes[-1], found[0].memory_analysis().temp_size_in_bytes / x.numpy().nbytes)
        return found

    monkeypatch.setattr(disk_cache, "load_or_compile", measured)
    gradients = []
    for saves in (False, True):
        paddle.seed(0)
        sizes.append(0)
        scheduler.forget_all()
        with engine.using_mode("compiled"):
            gradients.append(step(x, saves))
    np.testing.assert_allclose(*gradients, rtol=1e-4, atol=1e-3)
    assert sizes[0] >= 23 and sizes[1] < 0.5 * sizes[0]


def test_a_pipeline_stage_keeps_less_between_its_passes():
    """A stage computes its forward pass before it sends the result, and holds what backward needs until then."""
    held = []
    for interval in (0, 6):
        layers = [each for _ in range(12) for each in (nn.Linear(16, 16), nn.Tanh())]
        model, x = PipelineLayer(layers, num_stages=1, recompute_interval=interval), leaf(512, 16)
        with bytes_held() as counts:
            model(x).numpy()
        held.append(max(counts) / x.numpy().nbytes)
    assert held == [24, 4]
