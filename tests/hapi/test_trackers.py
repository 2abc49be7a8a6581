import sys
import types
from unittest import mock

import paddle
import pytest

from tests.oracle import floats, ints, seeded


@pytest.fixture
def tracker(monkeypatch):
    """Stands for both packages, and notes every call."""
    calls = mock.Mock()
    wandb = types.SimpleNamespace(run=None, init=calls.init)
    monkeypatch.setitem(sys.modules, "wandb", wandb)
    monkeypatch.setitem(sys.modules, "visualdl", types.SimpleNamespace(LogWriter=calls.LogWriter))
    return calls


class Rows(paddle.io.Dataset):
    def __getitem__(self, index):
        return floats(3, seed=index), ints(1, high=2, seed=index)

    def __len__(self):
        return 4


def prepared():
    model = paddle.Model(seeded(paddle.nn.Linear(3, 2)))
    optimizer = paddle.optimizer.SGD(0.1, model.parameters())
    model.prepare(optimizer, paddle.nn.CrossEntropyLoss(), paddle.metric.Accuracy())
    return model


def made(kind):
    return (
        paddle.callbacks.VisualDL("log") if kind == "VisualDL" else paddle.callbacks.WandbCallback("p", tags=["t"])
    )


@pytest.mark.parametrize("kind", ["VisualDL", "WandbCallback"])
def test_the_calls_of_a_fit(same_as_paddle, tracker, kind):
    prepared().fit(Rows(), Rows(), batch_size=2, epochs=2, shuffle=False, verbose=0, callbacks=[made(kind)])
    calls = [(name, args, sorted(options.items())) for name, args, options in tracker.mock_calls]
    same_as_paddle(lambda paddle: calls, modes=("host",))


@pytest.mark.parametrize(("kind", "last"), [("VisualDL", "LogWriter().close"), ("WandbCallback", "init().finish")])
def test_an_evaluation_closes_its_run_and_only_the_first_process_writes(tracker, monkeypatch, kind, last):
    prepared().evaluate(Rows(), 2, verbose=0, callbacks=[made(kind)])
    assert "eval/acc" in str(tracker.mock_calls) and tracker.mock_calls[-1][0] == last
    tracker.reset_mock()
    with monkeypatch.context() as second_process:
        second_process.setattr(paddle.distributed, "get_rank", lambda: 1)
        silent = made(kind)
    prepared().fit(Rows(), Rows(), 2, verbose=0, callbacks=[silent])
    assert not tracker.mock_calls


def test_a_run_in_progress_is_joined_and_a_missing_package_is_named(tracker, monkeypatch):
    sys.modules["wandb"].run = tracker.other
    with pytest.warns(UserWarning, match="in progress"):
        assert paddle.callbacks.WandbCallback().run is tracker.other
    monkeypatch.setitem(sys.modules, "wandb", None)
    with pytest.raises(ImportError, match="pip install wandb"):
        paddle.callbacks.WandbCallback()
