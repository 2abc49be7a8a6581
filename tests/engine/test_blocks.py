"""The parts of a step that repeat are compiled, though the step does not repeat."""

import numpy as np
import paddle
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.base import settings
from paddle_jax._core.runtime import journal, policy, scheduler
from tests.oracle import floats, seeded


@pytest.fixture(autouse=True)
def keen(monkeypatch):
    """Whatever has run twice is compiled, and waited for."""
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: job.runs > 1)
    monkeypatch.setattr(policy.Candidate, "_is_heavy", lambda job: True)
    monkeypatch.setattr(policy.Candidate, "judge", lambda job, seconds: None)
    monkeypatch.setattr(scheduler, "BLOCKS_FROM_BYTES", 0)
    monkeypatch.setattr(settings, "cache_limit", 0)
    monkeypatch.setattr(journal, "_lines", {})
    engine.wait_for_compiler()
    scheduler.forget_all()


def trained(mode, net, reads):
    """Each step has a tail of its own."""
    optimizer, losses = paddle.optimizer.Momentum(0.1, parameters=seeded(net).parameters()), []
    with engine.using_mode(mode):
        for kept in range(1, 7):
            features = net(paddle.to_tensor(floats(8, 4, seed=kept)))
            if reads:
                features.numpy()
            loss = (features[:kept] * kept).square().mean()
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            losses.append(loss.item())
        return [losses, *(each.numpy() for each in net.parameters())]


def compiled_blocks():
    return [[node[0].name for node in job.graph.nodes] for job in scheduler.jobs() if job.executable]


@pytest.mark.slow
@pytest.mark.parametrize("reads", [False, True])
def test_the_fixed_part_of_a_step_whose_tail_varies(reads):
    def net():
        return nn.Sequential(*(each for n in range(4, 10) for each in (nn.Linear(n, n + 1), nn.Tanh())))

    for got, want in zip(trained("auto", net(), reads), trained("host", net(), reads), strict=True):
        np.testing.assert_allclose(got, want, 1e-4, 1e-6)
    forward, backward = sorted(compiled_blocks(), key=len)
    assert forward == ["linear", "tanh"] * 6
    assert (backward.count("tanh_grad"), backward.count("optimizer_update")) == (6, 12)


@pytest.mark.slow
def test_a_repeated_layer_is_compiled_once():
    def layer(x, library):
        for function in (library.sin, library.exp, library.tanh, library.cos, library.sinh, library.square):
            x = function(x) + x * 0.25
        return x

    x, before = floats(5), engine.stats()
    for depth in (3, 4, 5):
        got, want = paddle.to_tensor(x, stop_gradient=False), x
        for _ in range(depth):
            got, want = layer(got, paddle), layer(want, np)
        np.testing.assert_allclose(got.detach(), want, 1e-3)
    assert engine.stats().compiles == before.compiles + 1
    assert engine.stats().compiled_runs == before.compiled_runs + 5


def test_a_step_that_repeats_earns_its_blocks_nothing_more(monkeypatch):
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: False)
    for _ in range(12):
        x = paddle.to_tensor(floats(5), stop_gradient=False)
        for function in 2 * "sin exp tanh cos sinh square atan asinh abs sqrt".split():  # noqa: SIM905
            x = getattr(x, function)()
        x.numpy()
    assert [(len(job.graph.nodes), job.runs) for job in scheduler.jobs()][-1] == (20, 12)
    assert {job.runs for job in scheduler.jobs()[:-1]} == {8}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_stretches_gives_what_numpy_does(seed):
    rng = np.random.default_rng(seed)
    stretches = [rng.integers(0, 4, (12, 3)) for _ in range(2)]
    functions = [lambda a, b: a + b, lambda a, b: a - b * 3, lambda a, b: (a * b) % 7, lambda a, b: b - 1]

    def program(order, values):
        for choice, first, second in np.concatenate([stretches[each] for each in order]).tolist():
            values = [*values[1:], functions[choice](values[first], values[second]) % 11]
        return values

    start = list(rng.integers(0, 9, (4, 3)).astype("float64"))
    for _ in range(6):
        order = rng.integers(0, 2, 4)
        got = program(order, [paddle.to_tensor(each, stop_gradient=False) for each in start])
        np.testing.assert_array_equal([each.numpy() for each in got], program(order, start))
    assert compiled_blocks()
