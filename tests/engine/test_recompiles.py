"""What varies from step to step is an argument of the compiled step, never part of its key."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.base.cache import Cache
from paddle_jax._core.ir import kernel
from paddle_jax._core.runtime import policy, scheduler
from tests.oracle import floats, ints, seeded


class Trainer:
    def __init__(self):
        self.net = seeded(nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 3)))
        self.optimizer = paddle.optimizer.AdamW(0.01, parameters=self.net.parameters())
        self.data, self.labels = paddle.to_tensor(floats(40, 4)), paddle.to_tensor(ints(40, high=3))

    def step(self, rate=0.01, scale=1.0, offset=0, drop=0.5):
        self.optimizer.set_lr(rate)
        hidden = F.dropout(self.net(self.data[offset : offset + 8] * scale), drop)
        loss = F.cross_entropy(hidden, self.labels[offset : offset + 8]) + hidden[offset % 8].mean()
        loss.backward()
        self.optimizer.step()
        self.optimizer.clear_grad()
        return float(loss)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "values"),
    [("rate", [0.1, 0.003, 0.0]), ("scale", [2, 0.0, -0.5]), ("offset", [3, 17, 32]), ("drop", [0.5, 0.5, 0.2])],
)
def test_a_changing_value_compiles_nothing(option, values):
    engine.synchronize()  # or what an earlier test left pending would join the first step
    with engine.using_mode("compiled"):
        trainer = Trainer()
        trainer.step()
        before = engine.stats()
        losses = [trainer.step(**{option: value}) for value in values]
    assert engine.stats().compiles == before.compiles
    assert engine.stats().compiled_runs == before.compiled_runs + len(values)
    assert len(set(losses)) == len(values)


@pytest.mark.slow
def test_each_step_draws_a_new_dropout_mask():
    with engine.using_mode("compiled"):
        x = paddle.ones([64])
        masks = [tuple(F.dropout(x).tolist()) for _ in range(2)]
        before = engine.stats().compiles
        masks += [tuple(F.dropout(x).tolist()) for _ in range(3)]
    assert (len(set(masks)), engine.stats().compiles) == (5, before)


@pytest.mark.slow
def test_a_loop_is_compiled_in_the_background_and_trains_as_on_the_host(monkeypatch):
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: job.runs >= policy.LOOP_RUNS)

    def losses():
        paddle.seed(0)
        trainer, found = Trainer(), []
        for _ in range(60):
            found.append(trainer.step())
            engine.wait_for_compiler()
        return found

    with engine.using_mode("host"):
        want = losses()
    scheduler.forget_all()
    before = engine.stats()
    np.testing.assert_allclose(losses(), want, rtol=1e-3)
    assert engine.stats().compiles == before.compiles + 1
    assert engine.stats().compiled_runs > before.compiled_runs


def test_shapes_that_never_repeat_compile_nothing():
    before = engine.stats().compiles
    for size in range(1, 30):
        x = paddle.to_tensor(floats(size, 3), stop_gradient=False)
        (x * x).sum().backward()
        np.testing.assert_allclose(x.grad, 2 * x.numpy())
    assert engine.stats().compiles == before


def test_the_caches_in_memory_are_bounded(monkeypatch):
    monkeypatch.setattr(kernel.cache, "limit", 16)
    monkeypatch.setattr(scheduler, "_compiled", Cache(4))
    monkeypatch.setattr(scheduler, "_cold", Cache(7))
    scheduler.forget_all()
    kernel.cache.clear()
    for size in range(1, 40):
        with engine.using_mode("compiled" if size < 9 else "host"):
            assert (paddle.to_tensor([1] * size) * 2).tolist() == [2] * size
    assert len(kernel.cache) <= 16
    assert len(scheduler.jobs()) <= 11
    assert sum(job.executable is not None for job in scheduler.jobs()) <= 4
