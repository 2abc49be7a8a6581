"""`paddle-jax compare`, with real Paddle on the other side."""

import io
import json
import os
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

from paddle_jax._cli import main
from paddle_jax._cli.compare import probe, report, runs
from paddle_jax._cli.compare.probe import rounding, wire
from paddle_jax._cli.compare.probe.mirror import Mirror
from paddle_jax._cli.compare.probe.wire import Array
from tests.processes import run

REAL = os.environ.get("PADDLE_REFERENCE_PYTHON")
needs_paddle = pytest.mark.skipif(not REAL, reason="needs PADDLE_REFERENCE_PYTHON")

# Nothing is seeded. `FAULT` changes what the second norm returns, in paddle_jax alone and from the third step on.
TRAINING = """
import itertools, os, sys
import numpy as np, paddle
from paddle import nn

class Block(nn.Layer):
    def __init__(self):
        super().__init__()
        self.fc, self.norm, self.drop = nn.Linear(8, 8), nn.LayerNorm(8), nn.Dropout(0.3)

    def forward(self, x):
        return x + self.drop(self.norm(self.fc(x)))

net = nn.Sequential(Block(), Block(), nn.Linear(8, 1))
optimizer, plain = paddle.optimizer.Adam(0.01, parameters=net.parameters()), nn.LayerNorm.forward

def faulty(layer, x):
    y = plain(layer, x)
    return FAULT if layer is net[1].norm and step >= 2 else y

if "paddle_jax" in sys.modules:
    nn.LayerNorm.forward = faulty
for step in itertools.count():
    net(paddle.randn([4, 8])).square().mean().backward()
    optimizer.step()
    optimizer.clear_grad()
    paddle.save(net.state_dict(), "best.pdparams")
    if step == 0:
        paddle.jit.save(nn.Linear(1, 1), os.path.join(sys.argv[1], "model"), [paddle.ones([1])])
"""
SOUND = """
import copy
import numpy as np, paddle
import paddle.nn.functional as F
from paddle import nn

unseeded = np.random.default_rng()

def train(net, *shapes, loss=lambda y: y.square().mean(), kind=paddle.optimizer.Adam):
    optimizer = kind(0.01, parameters=net.parameters())
    for _ in range(2):
        y = net(*map(paddle.randn, shapes))
        value = loss(y[0] if isinstance(y, tuple) else y)
        value.backward()
        optimizer.step()
        optimizer.clear_grad()
        print(value.item())

class Writes(nn.Layer):
    def __init__(self):
        super().__init__()
        self.a, self.norm, self.shift = nn.Linear(8, 8), nn.LayerNorm(8), self.create_parameter([8])
        nn.initializer.TruncatedNormal()(self.a.weight)
        self.b = copy.deepcopy(self.a)
        self.b.bias.set_value(unseeded.random(8, "float32"))

    def forward(self, x):
        y = self.a(x)
        y += self.shift + paddle.to_tensor(unseeded.random(8, "float32"))
        y = F.dropout(F.relu_(self.b(y)), 0.5)
        return self.norm(paddle.distribution.Normal(y, 0.1 + y * y).rsample())

class Penalised(nn.Layer):
    def __init__(self):
        super().__init__()
        self.net = nn.Sequential(nn.Linear(2, 4), nn.Tanh(), nn.Linear(4, 1, bias_attr=False))

    def forward(self, x):
        x.stop_gradient = False
        return paddle.grad(self.net(x).sum(), x, create_graph=True)[0]

class Noise(paddle.io.Dataset):
    def __len__(self):
        return 6

    def __getitem__(self, index):
        return paddle.rand([4]) + unseeded.random()

train(Writes(), [4, 8], loss=paddle.sum, kind=paddle.optimizer.SGD)
train(Penalised(), [3, 2])
train(nn.TransformerEncoderLayer(8, 2, 8), [2, 3, 8])
train(nn.RNN(nn.GRUCell(4, 3)), [2, 3, 4])
train(paddle.jit.to_static(nn.Sequential(nn.Conv2D(1, 2, 3), nn.BatchNorm2D(2), nn.ReLU())), [4, 1, 5, 5])
for batch in paddle.io.DataLoader(Noise(), batch_size=2, shuffle=True):
    print(nn.Linear(4, 2)(batch).numpy())
if not hasattr(paddle, "explain"):
    raise KeyError("only there")
print(nn.Linear(4, 2)(batch))
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def in_step(source, folder):
    (folder / "script.py").write_text(source)
    outcomes = runs.Job([str(folder / "script.py"), "exported"], REAL, 4, 1e-4).in_step()
    return report.verdict(*outcomes, *outcomes)


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.mark.slow
@needs_paddle
def test_a_fault_in_an_output_is_found_and_no_file_changes(project, capsys):
    (project / "train.py").write_text(TRAINING.replace("FAULT", "y * 1.001"))
    (project / "best.pdparams").write_text("weeks of training")
    (project.parent / "model.pdiparams").write_text("in service")
    before = contents(project.parent)
    assert main(["compare", "train.py", "--paddle", REAL, "--steps", "4", "--args", str(project.parent)]) == 1
    first, how, line, *rest = capsys.readouterr().out.splitlines()
    assert first == "First difference, in step 3: the output of Sequential.1.norm (LayerNorm)"
    assert "relative error" in how and line.endswith("train.py:12  return x + self.drop(self.norm(self.fc(x)))")
    assert "Dropout was off" in rest[1] and all("s to import" in each for each in rest[-2:])
    assert contents(project.parent) == before


@pytest.mark.slow
@needs_paddle
@pytest.mark.parametrize("fault", ["y + 0.01 * (x - x.detach())", "y.detach()"])
def test_a_fault_in_a_gradient_alone_is_found(project, fault):
    text, status = in_step(TRAINING.replace("FAULT", fault).replace("step == 0", "False"), project)
    assert status == 1
    assert text.startswith("First difference, in step 3: the gradient that Sequential.1.norm (LayerNorm) gives")


@pytest.mark.slow
@needs_paddle
def test_chance_and_rounding_are_no_differences_and_a_failure_is_told(project):
    (project / "script.py").write_text(SOUND)
    outcomes = runs.Job([str(project / "script.py")], REAL, None, 1e-4).in_step()
    text, status = report.verdict(*outcomes, *outcomes)
    assert status == 2 and text.startswith("The script fails under real Paddle (status 1):\n"), text
    assert "KeyError: 'only there'\nNo difference up to where it failed." in text and "probe" not in text
    assert outcomes[1].note["counts"]["updates"] == 10 and outcomes[1].note["counts"]["other batches"] == 3


NUDGED = """
import sys
import paddle

net = paddle.nn.BatchNorm1D(2)
optimizer = paddle.optimizer.SGD(0.1, parameters=net.parameters())
net(paddle.to_tensor([[1.0, 2.0], [-0.9, -2.1]])).square().sum().backward()
net._mean.scale_(1 + NUDGE if "paddle_jax" in sys.modules else 1)
optimizer.step()
"""


@needs_paddle
@pytest.mark.slow
@pytest.mark.parametrize(("nudge", "status"), [("3e-6", 0), ("2e-2", 1)])
def test_a_running_mean_is_not_judged_as_an_update(project, nudge, status):
    (project / "script.py").write_text(NUDGED.replace("NUDGE", nudge))
    outcomes = runs.Job([str(project / "script.py")], REAL, None, 1e-4).in_step()
    text, found = report.verdict(*outcomes, *outcomes)
    assert found == status, text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["missing.py", "--paddle", sys.executable], "no file 'missing.py'"),
        ([__file__, "--paddle", "."], "takes a Python interpreter"),
        ([__file__, "--paddle", sys.executable, "--steps", "0"], "1 or more"),
        ([__file__, "--paddle", sys.executable, "--tolerance", "nan"], "between 0 and 1"),
    ],
)
def test_bad_options(options, words, capsys):
    assert main(["compare", *options]) == 2 and words in capsys.readouterr().err


@pytest.mark.slow
def test_paddle_jax_is_not_taken_for_real_paddle(project, capsys):
    (project / "script.py").write_text("")
    assert main(["compare", "script.py", "--paddle", sys.executable]) == 2
    assert "could not start real Paddle" in capsys.readouterr().out


def test_a_crash_and_an_empty_comparison_are_no_verdicts():
    fine = runs.Outcome(0, 1.0, {"version": "3.3.1"}, "")
    text, status = report.verdict(fine, runs.Outcome(-11, 1.0, {}, "last words"), fine, fine)
    assert status == 2 and "fails under paddle_jax (killed: Segmentation fault" in text and "  last words" in text
    text, status = report.verdict(fine, fine, fine, fine)
    assert status == 2 and text.startswith("Nothing was compared")


WRITER = """
    import glob, os, pathlib, pickle, shutil, sqlite3, sys, tarfile
    Path = pathlib.Path
    for base in (".", project, "../elsewhere", "link"):
        with open(f"{base}/log", "a") as file:
            file.write("+")
    assert Path("log").read_text() == Path(project, "log").read_text() == "log++"
    assert Path("link/log").read_text() == Path("../elsewhere/log").read_text() == "log++"
    Path("big/0/cache").write_text("new")
    assert sum(len(files) for _, _, files in os.walk("big")) == 2101
    os.makedirs(f"{project}/out/a")
    Path(project, "out/a/tmp").write_text("new")
    os.replace(f"{project}/out/a/tmp", "small/0/0")
    assert Path("small/0/0").resolve().read_text() == "new" and os.listdir("out/a") == []
    os.link("big/1/1", "hard")
    Path("hard").write_text("new")
    os.rename("big/2", "moved")
    Path("moved/1").write_text("new")
    os.close(os.open(f"{project}/big/1/2", os.O_WRONLY | os.O_TRUNC))
    shutil.copy(f"{project}/log", "big/1/3")
    shutil.rmtree(f"{project}/big")
    shutil.rmtree("../elsewhere")
    assert not os.path.exists(f"{project}/big/1/1") and not glob.glob("big/*")
    with sqlite3.connect("small/data.db") as native:
        native.execute("create table t (x)")
    assert pickle.loads(pickle.dumps((open, os.stat))) == (open, os.stat)
"""


@pytest.mark.slow
def test_a_run_reads_its_own_writes_and_the_originals_stay(project, tmp_path_factory):
    for folder, count in (("big", 700), ("small", 1)):
        for number in range(3):
            (project / folder / str(number)).mkdir(parents=True)
            for name in range(count):
                (project / folder / str(number) / str(name)).write_text("old")
    (project.parent / "elsewhere").mkdir()
    (project / "link").symlink_to("../elsewhere")
    (project / "small/data.db").touch()
    for folder in (project, project / "link"):
        (folder / "log").write_text("log")
    before, root = contents(project.parent), str(tmp_path_factory.mktemp("scratch") / "root")
    start = f"from probe.mirror import Mirror\nMirror({root!r}, []).redirect_python()\nproject = {str(project)!r}"
    folder = Mirror(root, []).make(str(project))
    run("-c", start + textwrap.dedent(WRITER), cwd=folder, PYTHONPATH=str(Path(probe.__file__).parent.parent))
    assert contents(project.parent) == before


def differs(ours, theirs, floor=0.0):
    return rounding.difference(Array(ours.dtype.name, ours), Array(theirs.dtype.name, theirs), 1e-4, floor)


@pytest.mark.parametrize("seed", range(8))
def test_rounding_passes_and_faults_do_not_at_any_scale(seed):
    generator = np.random.default_rng(seed)
    a, b = generator.normal(size=(2, 64, 64)) * 10 ** generator.uniform(-6, 2)
    exact, rounded = (a @ b).astype("float32"), a.astype("float32") @ b.astype("float32")
    exact[0], rounded[0], exact[1, 0], rounded[1, 0] = -1e9, -1e9, np.nan, np.nan
    assert differs(rounded, exact) is None
    for wrong in (rounded[5, 7] + np.abs(exact[2:]).mean(), np.nan, np.inf):
        rounded[5, 7] = wrong
        assert "at [5, 7]" in differs(rounded, exact)


def test_integers_shapes_and_dtypes_must_be_equal():
    assert "1 of 2 elements differ" in differs(np.array([1, 10**9]), np.array([1, 10**9 + 1]))
    assert differs(np.ones(2, "float32"), np.ones((2, 1))) == "float32[2] here and float64[2, 1] in Paddle"
    noise = np.float32([1e-8, -1e-8])
    assert differs(noise, -noise) and not differs(noise, -noise, floor=1.0)


def test_the_wire_carries_numbers_and_no_objects():
    arrays = {"a": Array("int64", np.arange(6).reshape(2, 3).T), "b": None, "c": Array("bool", np.array(True))}
    wire.write(stream := io.BytesIO(), wire.Message(wire.Kind.INPUT, "key\n", 1, "", arrays))
    found = wire.read(io.BytesIO(stream.getvalue())).arrays
    assert found["a"].elements.tolist() == [[0, 3], [1, 4], [2, 5]] and found["b"] is None and found["c"].elements
    with pytest.raises(EOFError):
        wire.read(io.BytesIO(stream.getvalue()[:-1]))
    with pytest.raises(ValueError, match="OBJECT"):
        wire.read(io.BytesIO(json.dumps(["input", "", 0, "", {"a": ["", "O", [1]]}]).encode() + b"\n" + bytes(8)))
