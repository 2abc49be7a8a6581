"""A signal handler, a finalizer or a debugger may come in anywhere, and read, save or raise."""

import contextlib
import gc
import io
import signal
import sys

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.backends.xla import executable
from paddle_jax._core.base import callers, interrupts
from paddle_jax._core.runtime import tape
from tests.oracle import floats, ints, seeded

STEPS = 4


class Preempted(Exception):
    pass


class Training:
    def __init__(self):
        with paddle.utils.unique_name.guard():
            self.net = seeded(nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 3)))
        self.optimizer = paddle.optimizer.Adam(0.1, parameters=self.net.parameters())

    def step(self):
        self.optimizer.clear_grad()
        loss = F.cross_entropy(self.net(paddle.to_tensor(floats(5, 3))), paddle.to_tensor(ints(5, high=3)))
        loss.backward()
        self.optimizer.step()
        return float(loss)

    def weights(self):
        return np.concatenate([each.numpy().ravel() for each in self.net.parameters()])

    def saved_weights(self):
        file = io.BytesIO()
        paddle.save({"net": self.net.state_dict(), "optimizer": self.optimizer.state_dict()}, file)
        file.seek(0)
        return np.concatenate([each.numpy().ravel() for each in paddle.load(file)["net"].values()])

    def weights_through_ops(self):
        return paddle.concat([(each * 2 - each).flatten() for each in self.net.parameters()]).numpy()


@pytest.fixture(scope="module")
def history():
    """The weights after each step. It leaves the step compiled."""
    with engine.using_mode("compiled"):
        training = Training()
        return [training.weights()] + [(training.step(), training.weights())[1] for _ in range(STEPS)]


def warm():
    training = Training()
    training.step(), training.step()
    return training


@contextlib.contextmanager
def debugged(action, chosen):
    """Call `action` before the `chosen` bytecodes of the package. Gives a list that ends up with their count."""
    count = [0]

    def trace(frame, event, argument):
        if not frame.f_code.co_filename.startswith(callers.PACKAGE):
            return None
        frame.f_trace_opcodes = True
        if event == "opcode":
            count[0] += 1
            if count[0] in chosen:
                action()
        return trace

    sys._getframe().f_trace_opcodes = True  # Python 3.12 sends none unless some frame asked beforehand
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield count
    finally:
        sys.settrace(before)


def moments(number):
    training = warm()
    with debugged(None, ()) as count:
        training.step()
    assert count[0] > 1000
    return np.random.default_rng(0).choice(count[0], number, replace=False) + 1


def assert_each_among(weights, *candidates):
    assert np.any([np.isclose(weights, each, rtol=1e-4, atol=1e-6) for each in candidates], 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["host", "auto"])
@pytest.mark.parametrize("read", [Training.weights, Training.saved_weights, Training.weights_through_ops])
def test_a_debugger_reads_before_any_bytecode(history, mode, read):
    with engine.using_mode(mode):
        for chosen in moments(120).reshape(-1, 4).tolist():
            training, seen = warm(), []
            with debugged(lambda: seen.append(read(training)), set(chosen)):  # noqa: B023
                training.step()
            training.step()
            np.testing.assert_allclose(training.weights(), history[4], rtol=1e-4, atol=1e-6)
            assert seen
            for weights in seen:
                assert_each_among(weights, history[2], history[3])


def preempt(*_):
    raise Preempted


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["host", "auto"])
def test_a_debugger_raises_before_any_bytecode(history, mode):
    with engine.using_mode(mode):
        for moment in moments(100).tolist():
            training = warm()
            with contextlib.suppress(Preempted), paddle.enable_grad(), debugged(preempt, {moment}) as count:
                training.step()
                assert count[0] < moment, "the exception was swallowed"
            assert_each_among(training.weights(), history[2], history[3])
            assert np.isfinite(training.step())


@pytest.fixture
def on_alarm():
    before = signal.getsignal(signal.SIGVTALRM)
    yield lambda handler: signal.signal(signal.SIGVTALRM, handler)
    signal.signal(signal.SIGVTALRM, before)


def signal_at(monkeypatch, owner, name, after):
    original = getattr(owner, name)

    def signalled(*args):
        monkeypatch.undo()
        if not after:
            signal.raise_signal(signal.SIGVTALRM)
        result = original(*args)
        if after:
            signal.raise_signal(signal.SIGVTALRM)
        return result

    monkeypatch.setattr(owner, name, signalled)


PLACES = [
    (executable.Executable, "__call__"),
    (tape.Tape, "_execute"),
    (paddle.optimizer.Adam, "_advance"),
]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize(("owner", "name"), PLACES)
def test_a_handler_saves_a_whole_step(history, monkeypatch, on_alarm, owner, name, after):
    training, seen = warm(), []
    handler = lambda *_: seen.append(training.saved_weights())  # noqa: E731
    on_alarm(handler)
    signal_at(monkeypatch, owner, name, after)
    training.step(), training.step()
    np.testing.assert_allclose([*seen, training.weights()], history[3:], rtol=1e-4, atol=1e-6)
    assert signal.getsignal(signal.SIGVTALRM) is handler


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize(("owner", "name"), PLACES)
def test_what_a_handler_raises_reaches_the_program(history, monkeypatch, on_alarm, owner, name, after):
    training = warm()
    on_alarm(preempt)
    signal_at(monkeypatch, owner, name, after)
    with pytest.raises(Preempted):
        training.step()
    training.step()
    np.testing.assert_allclose(training.weights(), history[4], rtol=1e-4, atol=1e-6)


def test_every_held_signal_is_delivered_though_one_raises(on_alarm, request):
    seen, before = [], signal.signal(signal.SIGPROF, lambda number, frame: seen.append(number))
    request.addfinalizer(lambda: signal.signal(signal.SIGPROF, before))
    on_alarm(preempt)
    with pytest.raises(Preempted), interrupts.HeldSignals():
        signal.raise_signal(signal.SIGVTALRM)
        signal.raise_signal(signal.SIGPROF)
        seen.append("end")
    assert seen == ["end", signal.SIGPROF]


def test_finalizers_read_whenever_the_collector_runs(history, request):
    training, seen, thresholds = warm(), [], gc.get_threshold()

    class Logger:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            if len(seen) < 400 and gc.get_threshold() != thresholds:
                seen.append(training.weights())
                Logger()

    request.addfinalizer(lambda: gc.set_threshold(*thresholds))
    gc.collect(0)  # or a collection could find the first one alive, and age it
    Logger()
    gc.set_threshold(7, 1 << 30, 1 << 30)
    training.step(), training.step()
    gc.set_threshold(*thresholds)
    assert len(seen) > 5
    np.testing.assert_allclose(training.weights(), history[4], rtol=1e-4, atol=1e-6)
    for weights in seen:
        assert_each_among(weights, *history[2:])


def test_a_step_runs_no_python_whose_exceptions_are_dropped(history):
    """A handler may be called in any Python function, and in these its Ctrl-C or `sys.exit` would be lost."""
    training, called = warm(), set()
    sys.setprofile(lambda frame, event, argument: called.add(frame.f_code.co_name))
    try:
        training.step(), gc.collect(0)
    finally:
        sys.setprofile(None)
    assert "record" in called and called.isdisjoint({"_xla_gc_callback", "_remove"})
