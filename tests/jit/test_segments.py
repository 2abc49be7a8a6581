"""A value read, a PyLayer or a hook splits a function. The rest is still captured, and no warning is given."""

import contextlib

import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.jit import EagerFallbackWarning, to_static

from paddle_jax import engine
from paddle_jax._core.dispatch import interception
from paddle_jax.jit import _segments
from tests.oracle import floats, seeded


@pytest.fixture(autouse=True)
def small_parts_count(monkeypatch):
    monkeypatch.setattr(_segments, "_FEWEST_OPS", 3)


@contextlib.contextmanager
def ops_dispatched():
    names = []

    def note(op, args, run):
        names.append(op.name)
        return run()

    interception.observe(note)
    try:
        yield names
    finally:
        interception.forget(note)


class Doubled(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x * 1

    @staticmethod
    def backward(ctx, dy):
        return dy * 2


def reading(x, log):
    return x * log_value(x, log)


def log_value(x, log):
    log.append(float(x.abs().max()))
    return 1 / log[-1]


def hooked(x, log):
    x.register_hook(lambda gradient: log.append(1) or gradient * 3)
    return x


def halved(x):
    while x.abs().sum() > 1:
        x = x.tanh() / 2
    return x


class Net(nn.Layer):
    def __init__(self, middle):
        super().__init__()
        self.head = nn.Sequential(nn.Linear(4, 4), nn.Tanh(), nn.Linear(4, 4), nn.Dropout(0.2))
        self.tail = nn.Sequential(nn.Linear(4, 4), nn.Tanh(), nn.Linear(4, 2))
        self.middle, self.log = middle, []

    def forward(self, x):
        return self.tail(halved(self.middle(self.head(x), self.log)))


MIDDLES = {"read": reading, "PyLayer": lambda x, log: Doubled.apply(x), "hook": hooked}


def step(net, seed):
    net.clear_gradients()
    loss = net(paddle.to_tensor(floats(3, 4, seed=seed))).square().sum()
    loss.backward()
    return [loss.numpy(), net.head[0].weight.grad.numpy().sum()]


@pytest.mark.parametrize("cause", MIDDLES)
def test_the_parts_on_both_sides_are_captured(cause):
    def run(wrap):
        paddle.seed(0)
        net = wrap(seeded(Net(MIDDLES[cause])))
        results = [step(net, seed) for seed in range(5)]
        with ops_dispatched() as names:
            results.append(step(net, 5))
        return results, net.log, set(names)

    (got, got_log, dispatched), (want, want_log, everything) = run(to_static), run(lambda net: net)
    np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-7)
    np.testing.assert_allclose(got_log, want_log, rtol=1e-5)
    assert {"linear", "tanh"} <= everything - dispatched


@pytest.mark.slow
def test_each_side_of_a_read_is_one_compiled_call():
    net, x = to_static(seeded(Net(reading))), paddle.to_tensor(floats(3, 4))
    net.eval()
    with engine.using_mode("compiled"), paddle.no_grad():
        for _ in range(4):
            before = engine.stats()
            net(x).numpy()
    assert (engine.stats().compiled_runs - before.compiled_runs, engine.stats().compiles) == (2, before.compiles)


def test_a_full_graph_says_where_it_is_split():
    with pytest.warns(EagerFallbackWarning, match="needs the value of a tensor"):
        assert to_static(lambda x: x * float(x), full_graph=True)(paddle.to_tensor(3.0)).item() == 9


def two_results(x):
    first = (x * 2).sin() + 1
    return first, first * first


def test_gradients_between_the_results_of_a_part():
    def program(x):
        first, second = two_results(x * float(x))
        return paddle.grad(second, first)[0] - 2 * first

    static = to_static(program)
    assert [static(paddle.to_tensor(2.0, stop_gradient=False)).item() for _ in range(4)] == [0] * 4


def test_a_hook_on_an_argument_and_a_new_leaf():
    @to_static
    def tripling(x):
        x.register_hook(lambda gradient: gradient * 3)
        return x * 2

    @to_static
    def fresh(x):
        leaf = x.detach() + 1
        leaf.stop_gradient = False
        return leaf

    with pytest.warns(EagerFallbackWarning, match="new leaf"):
        for _ in range(3):
            x = paddle.ones([], requires_grad=True)
            tripling(x).backward()
            assert x.grad.item() == 6 and not fresh(x).stop_gradient


class Scaled(nn.Layer):
    factor = 1.0

    def forward(self, x):
        return (x * self.factor + 1) * 2


def test_a_part_follows_python_state_and_shapes_that_keep_changing(monkeypatch):
    layer, captured = Scaled(), []
    static = to_static(lambda x: layer(x[x > 0]))
    capture = _segments._Segment._capture
    monkeypatch.setattr(_segments._Segment, "_capture", lambda *args: captured.append(1) or capture(*args))
    for size, layer.factor in [(1, 1.0)] * 3 + [(1, 3.0)] * 2 + [(size, 2.0) for size in range(2, 30)]:
        assert static(paddle.ones([size])).tolist() == [2 * layer.factor + 2] * size
    assert 2 <= len(captured) <= 6
