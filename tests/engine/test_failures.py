"""After any error, or Ctrl-C, what existed before is still usable."""

import inspect
import signal
import threading

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.backends.host import rules
from paddle_jax._core.backends.xla import executable
from paddle_jax._core.runtime import scheduler
from tests.oracle import floats, seeded


def pending(values):
    """A tensor whose value is not known until a flush."""
    return paddle.to_tensor(values, "float32", stop_gradient=False).scale(1.0).astype("int64")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda x: x + paddle.ones([5]), ValueError),
        (lambda x: x + paddle.ones([3], "int64"), TypeError),
        (lambda x: x.sum(axis=2), ValueError),
        (lambda x: x @ x, ValueError),
        (lambda x: x.reshape([4]), ValueError),
        (lambda x: x[2], IndexError),
        (lambda x: x[:, [0, 3]].numpy(), IndexError),
    ],
)
def test_bad_input_raises_on_the_calling_line(each_engine, call, error):
    x = paddle.to_tensor(floats(2, 3), stop_gradient=False) * 2
    with pytest.raises(error):
        call(x)
    np.testing.assert_allclose(x, 2 * floats(2, 3))


def test_a_deferred_bad_index_names_its_line_and_voids_only_what_used_it():
    x = paddle.to_tensor([1.0, 2.0])
    index = pending([2**32])
    picked, line = x[index] + 1, inspect.currentframe().f_lineno
    x.add_(picked)
    other = index * 2
    with pytest.raises(IndexError, match=f'test_failures.py", line {line}'):
        other.tolist()
    assert (other.tolist(), x.tolist()) == ([2**33], [1, 2])
    with pytest.raises(IndexError):
        picked.tolist()


class Training:
    def __init__(self):
        self.net = seeded(nn.Linear(3, 3))
        self.optimizer = paddle.optimizer.Adam(0.1, parameters=self.net.parameters())

    def step(self, labels=(0, 2), convert=paddle.to_tensor):
        self.optimizer.clear_grad()
        loss = F.cross_entropy(self.net(paddle.to_tensor(floats(2, 3))), convert(list(labels)))
        loss.backward()
        self.optimizer.step()
        return float(loss)

    def weights_after(self, steps, **options):
        for _ in range(steps):
            self.step(**options)
        return self.net.weight.numpy()


@pytest.mark.slow
@pytest.mark.parametrize("bad_step", [0, 2])
def test_a_step_with_a_bad_label_changes_nothing(each_engine, bad_step):
    training = Training()
    training.weights_after(bad_step, convert=pending)
    with pytest.raises(IndexError):
        training.step([0, 3], pending)
    got = training.weights_after(4 - bad_step, convert=pending)
    np.testing.assert_allclose(got, Training().weights_after(4), rtol=1e-5)


@pytest.mark.parametrize("moment", ["compiling", "before the call", "after the call"])
def test_ctrl_c_in_a_compiled_flush_loses_nothing(monkeypatch, request, moment):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    owner, name = (executable, "recall") if moment == "compiling" else (executable.Executable, "__call__")
    original = getattr(owner, name)

    def interrupted(*args):
        monkeypatch.undo()
        if moment != "after the call":
            signal.raise_signal(signal.SIGINT)
        result = original(*args)
        if moment == "after the call":
            signal.raise_signal(signal.SIGINT)
        return result

    want = Training().weights_after(5)
    with engine.using_mode("compiled"):
        training = Training()
        training.weights_after(3)
        if moment == "compiling":
            scheduler.forget_all()
        monkeypatch.setattr(owner, name, interrupted)
        with pytest.raises(KeyboardInterrupt):
            training.step()
        np.testing.assert_allclose(training.weights_after(1), want, rtol=1e-5)


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_a_fault_inside_the_interpreter(monkeypatch, error):
    def fail(x):
        raise error

    monkeypatch.setitem(rules.RULES, "cosh", lambda instruction: fail)
    with engine.using_mode("host"):
        x = paddle.ones([{KeyboardInterrupt: 1237, MemoryError: 1238}[error]])
        fine, faulty = x * 3, x.cosh()
        with pytest.raises(error):
            fine.numpy()
        del faulty
        assert fine[0].item() == 3


def test_donation_spares_whatever_is_still_held():
    with engine.using_mode("compiled"):
        training = Training()
        before = training.weights_after(3)
        copy, view = training.net.weight.detach().clone(), training.net.weight[0]
        after = training.weights_after(2)
    np.testing.assert_array_equal(copy, before)
    np.testing.assert_array_equal(view, after[0])


@pytest.mark.parametrize("size", [4, 1 << 16])
def test_arrays_are_copied_in_and_out(each_engine, size):
    array = np.ones(size, "float32")
    x = paddle.to_tensor(array)
    y = x * 2
    array[:] = 5
    x.numpy()[:] = 7
    x[0] = 9
    assert (y.numpy().max(), x.numpy()[1]) == (2, 1)


def test_threads_keep_their_own_tapes_and_can_use_each_others_values():
    shared, results = pending([1, 2]), {}

    def work(k):
        with paddle.no_grad():
            results[k] = sum(pending([k]) * shared for _ in range(50))

    threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert paddle.is_grad_enabled()
    assert {k: each.tolist() for k, each in results.items()} == {k: [50 * k, 100 * k] for k in range(4)}
