"""Common mistakes end at the user's line, with a message that says what to change."""

import pickle
import traceback

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn, ones

from tests.processes import run_python


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2D(3, 4, 3), nn.BatchNorm2D(4), nn.MaxPool2D(2))
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(36, 2))

    def forward(self, x):
        return self.classify(self.features(x))

    def classify(self, x):
        return self.head(x)


class WithoutSuper(nn.Layer):
    def __init__(self):
        pass


class Ragged(paddle.io.Dataset):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return np.zeros(index + 1, "float32")


def ids(*numbers):
    return paddle.to_tensor(numbers)


def backward_twice():
    loss = nn.Linear(2, 2)(ones([2])).sum()
    loss.backward()
    loss.backward()


def fit():
    model = paddle.Model(nn.Linear(3, 2))
    model.prepare(paddle.optimizer.SGD(parameters=model.parameters()), nn.MSELoss())
    model.fit(paddle.io.TensorDataset([ones([4, 5]), ones([4, 2])]), verbose=0)


def late_label():
    scores = nn.Linear(3, 3)(ones([2, 3]))
    return F.cross_entropy(scores, scores.argmax(1) + 3).item()


MISTAKES = {
    "grey images": (lambda: Net()(ones([2, 1, 8, 8])), ValueError, "takes 3 input channels", "Net.features.0"),
    "channels last": (lambda: Net()(ones([2, 8, 8, 3])), ValueError, "[2, 8, 8, 3]", "transpose it"),
    "no batch axis": (lambda: Net()(ones([3, 8, 8])), ValueError, "unsqueeze(0)"),
    "another image size": (
        lambda: Net()(ones([2, 3, 10, 10])),
        ValueError,
        "In Net.head.1, a Linear(in_features=36",
        "called with float32[2, 64].",
    ),
    "in another method": (lambda: Net().classify(ones([2, 5])), ValueError, "In Net.head.1"),
    "under to_static": (lambda: paddle.jit.to_static(Net())(ones([2, 1, 8, 8])), ValueError, "Net.features.0"),
    "float64 from NumPy": (lambda: nn.Linear(4, 2)(paddle.to_tensor(np.ones(4))), ValueError, "use astype()"),
    "a norm's size": (lambda: nn.BatchNorm2D(4)(ones([2, 3, 8, 8])), ValueError, "has 3 features", "made for 4"),
    "an LSTM's features": (lambda: nn.LSTM(4, 8)(ones([2, 7, 5])), ValueError, "got 5", "float32[2, 7, 5]"),
    "a padding mask": (
        lambda: nn.MultiHeadAttention(8, 2)(ones([2, 7, 8]), attn_mask=ones([2, 7])),
        ValueError,
        "[batch, heads, query length, key length]",
    ),
    "an id too large": (lambda: nn.Embedding(10, 4)(ids(1, 10)), ValueError, "in [0, 10), got 10"),
    "a class for a layer": (lambda: nn.Sequential(nn.ReLU), AssertionError, "write ReLU()"),
    "no super().__init__": (lambda: WithoutSuper()(ones([2])), AttributeError, "must call super().__init__()"),
    "too few labels": (lambda: F.cross_entropy(ones([4, 3]), ids(0, 1)), ValueError, "labels of shape [4]"),
    "one-hot labels": (lambda: F.cross_entropy(ones([2, 3]), ones([2, 3])), ValueError, "soft_label=True"),
    "classes on axis 1": (lambda: F.cross_entropy(ones([2, 3, 5]), ones([2, 5], "int64")), ValueError, "axis=1"),
    "a label found late": (late_label, IndexError, "in [0, 3)", "test_tracebacks.py"),
    "broadcasting": (lambda: ones([2, 3]) + ones([4, 5]), ValueError, "[2, 3], float32[4, 5]", "equal or 1"),
    "a product": (lambda: ones([2, 3]) @ ones([4, 5]), ValueError, "[2, 3] and [4, 5]"),
    "a transposed one": (lambda: ones([2, 3]).matmul(ones([4, 5]), False, True), ValueError, "[2, 3] and [4, 5]"),
    "reshape": (lambda: ones([2, 3]).reshape([4, -1]), ValueError, "the 6 elements"),
    "an index": (lambda: ones([2, 3])[2], IndexError, "axis 0 of size 2"),
    "item of many": (lambda: ones([2]).item(), ValueError, "mean()"),
    "if on many": (lambda: bool(ones([2])), AssertionError, "any() or all()"),
    "a write to a weight": (lambda: nn.Linear(2, 2).bias.add_(ones([2])), ValueError, "paddle.no_grad()"),
    "backward twice": (backward_twice, SystemError, "retain_graph=True"),
    "PyTorch's order": (lambda: paddle.optimizer.Adam(Net().parameters()), AttributeError, "parameters=model"),
    "the model itself": (lambda: paddle.optimizer.Adam(parameters=Net()), TypeError, "model.parameters()"),
    "a path for a state": (lambda: Net().set_state_dict("net.pdparams"), AttributeError, "paddle.load(path)"),
    "no such file": (lambda: paddle.load("absent.pdparams"), ValueError, "no such file"),
    "ragged samples": (lambda: list(paddle.io.DataLoader(Ragged(), batch_size=2)), ValueError, "[1] and [2]"),
    "in fit": (fit, ValueError, "In Linear(in_features=3"),
    "a typo": (lambda: nn.Liner, AttributeError, "no attribute 'Liner'. Did you mean: 'Linear'?"),
    "another module": (lambda: paddle.Linear, AttributeError, "'paddle.nn.Linear'"),
    "a read under jit": (lambda: jax.jit(lambda x: x.item())(ones([])), TypeError, "read it outside"),
}


def foreign_frames(error):
    """Apart from the one frame that JAX's own filter leaves."""
    frames = traceback.extract_tb(error.__traceback__)
    return [each.name for each in frames if each.filename != __file__ and not each.name.startswith("reraise")]


@pytest.mark.parametrize("name", MISTAKES)
def test_a_common_mistake(name):
    mistake, kind, *phrases = MISTAKES[name]
    with pytest.raises(kind) as caught:
        mistake()
    assert len(foreign_frames(caught.value)) <= 2, foreign_frames(caught.value)
    assert [each for each in phrases if each not in str(caught.value)] == []


def test_the_users_frames_stay_and_the_switch_shows_the_rest(monkeypatch):
    with pytest.raises(ValueError) as caught:
        Net()(ones([2, 3, 10, 10]))
    assert [each.name for each in caught.traceback][1:] == ["forward", "classify"]
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    monkeypatch.setenv("PADDLE_JAX_FULL_TRACEBACK", "1")
    with pytest.raises(ValueError, match=r"In Net\.head\.1") as caught:
        Net()(ones([2, 3, 10, 10]))
    assert len(foreign_frames(caught.value)) > 5


def test_the_users_own_error_keeps_its_message_and_its_librarys_frames():
    class Failing(nn.Layer):
        def forward(self, x):
            return np.stack([])

    with pytest.raises(ValueError) as caught:
        nn.Sequential(nn.ReLU(), Failing())(ones([2]))
    assert "\n" not in str(caught.value) and foreign_frames(caught.value) == ["stack"]
    assert caught.value.__notes__ == ["  In Sequential.1, a Failing, called with float32[2]."]


def test_an_error_that_we_did_not_word_names_the_switch():
    with pytest.raises(ValueError, match="PADDLE_JAX_FULL_TRACEBACK"):
        paddle.to_tensor([[1, 2], [3]])


@pytest.mark.slow
def test_in_ipython():
    pytest.importorskip("IPython")
    run_python(
        """
import contextlib, io
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell, shown = InteractiveShell(config=Config(HistoryManager=Config(enabled=False))), io.StringIO()
with contextlib.redirect_stdout(shown):
    shell.run_cell("import paddle\\npaddle.nn.Sequential(paddle.nn.Linear(4, 2))(paddle.ones([5]))")
text = shown.getvalue()
assert "In Sequential.0" in text and "paddle_jax" not in text and text.count("\\n") < 12, text
"""
    )
