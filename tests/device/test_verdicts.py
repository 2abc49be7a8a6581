"""Checks on floats and device arrays travel with a step's results, and a failure still costs no state."""

import contextlib
from unittest import mock

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.backends import devices
from paddle_jax._core.base import meshes
from paddle_jax._core.runtime import scheduler, verdicts
from tests.oracle import floats, seeded
from tests.stand_ins import on_gpus

pytestmark = pytest.mark.slow


class Training:
    """Its indices come from floats, and its loss checks floats."""

    def __init__(self, wrap=lambda function: function):
        self.net = seeded(nn.Sequential(nn.Embedding(8, 4), nn.Linear(4, 1)))
        self.optimizer = paddle.optimizer.Adam(0.1, parameters=self.net.parameters())
        self.x, self.loss = paddle.to_tensor(floats(5, 4), stop_gradient=False), wrap(self._loss)

    def _loss(self, ids, rows, scale):
        ids, rows = (((each + self.x.sum() * 0) * 1).astype("int64") for each in (ids, rows))
        p = F.sigmoid(self.net(ids)).gather_nd(rows) * scale
        return F.binary_cross_entropy(p, paddle.ones_like(p))

    def step(self, id=7, row=-3, scale=1):
        loss = self.loss(*(paddle.to_tensor(each, "float32") for each in ([0, 2, id], [[2], [row]], scale)))
        loss.backward()
        self.optimizer.step()
        self.optimizer.clear_grad()
        return loss

    def state(self):
        tensors = [*self.net.parameters(), *self.optimizer.state_dict().values()]
        return np.concatenate([each.numpy().ravel() for each in tensors if paddle.is_tensor(each)])


def undisturbed(steps):
    with engine.using_mode("host"):
        training = Training()
        for _ in range(steps):
            training.step()
        return training.state()


@pytest.fixture(scope="module")
def gpu():
    with on_gpus(), mock.patch.object(devices, "_COMPILES_BEFORE_OWN", 100):
        yield


@pytest.mark.parametrize("options", [{}, {"wrap": paddle.jit.to_static}], ids=["eager", "to_static"])
def test_a_checked_step_donates_and_is_heard_only_after_the_next_has_been_launched(gpu, options):
    training, events, passes = Training(**options), [], verdicts.Verdict.passes
    for _ in range(4):
        training.step()
    first = engine.stats().compiled_runs

    def noted(verdict):
        events.append(engine.stats().compiled_runs - first)
        return passes(verdict)

    with mock.patch.object(verdicts.Verdict, "passes", noted), mock.patch.object(meshes, "copied") as copied:
        for _ in range(3):
            training.step()
    assert events == [1, 2, 3] and len(verdicts.unchecked) == 1
    assert not copied.called and len(scheduler.jobs()[-1].executable.donated) >= 9
    np.testing.assert_allclose(training.state(), undisturbed(7), 1e-4, 1e-6)
    assert not verdicts.unchecked


BAD = {"id": (8, ValueError, "got 8"), "row": (-4, ValueError, "index -4"), "scale": (9, ValueError, r"\[0, 1\]")}
NEXT = {
    "step": lambda training, loss: training.step(),
    "loss": lambda training, loss: float(loss),
    "state": lambda training, loss: training.state(),
    "synchronize": lambda training, loss: engine.synchronize(),
    "sum": lambda training, loss: float(loss + 1),
    "unchecked step": lambda training, loss: (
        training.net[1](training.x).sum().backward(),
        training.optimizer.step(),
        training.optimizer.clear_grad(),
    ),
}


@pytest.mark.parametrize("bad, then", [*zip([*BAD] * 2, NEXT)])
def test_a_failure_raises_once_and_leaves_the_state_as_it_was(gpu, bad, then):
    training, (value, error, message) = Training(), BAD[bad]
    for _ in range(2):
        good = training.step()
    loss = training.step(**{bad: value})
    with pytest.raises(error, match=message):
        NEXT[then](training, loss)
    with pytest.raises(error, match=message):
        loss.numpy()
    assert np.isfinite(float(good))
    np.testing.assert_allclose(training.state(), undisturbed(2), 1e-4, 1e-6)
    training.step()
    np.testing.assert_allclose(training.state(), undisturbed(3), 1e-4, 1e-6)


def test_a_step_with_a_result_for_the_host_is_heard_at_once(gpu):
    training = Training()
    checked = training.loss
    training.loss = lambda *arguments: checked(*arguments).cpu()
    with pytest.raises(ValueError, match="got 8"):
        training.step(id=8)


def test_a_loop_that_skips_bad_batches_hears_of_each_at_its_call(gpu):
    training = Training()
    for id in (7, 8, 7, 9, 7):
        with contextlib.suppress(ValueError):
            training.step(id=id)
    np.testing.assert_allclose(training.state(), undisturbed(3), 1e-4, 1e-6)


def test_a_failure_that_nobody_has_heard_fails_the_process(gpu, capsys):
    training = Training()
    training.step(id=8)
    with mock.patch.object(verdicts.leaving, "fail") as fail:
        verdicts._report_failures()
    assert fail.called and "got 8" in capsys.readouterr().err
    with pytest.raises(ValueError, match="got 8"):
        engine.synchronize()
