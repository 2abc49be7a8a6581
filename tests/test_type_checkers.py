"""What pyright and mypy say of users' code, given the installed wheel.

They need the extra `editors`, and the wheel: in this environment, or in that of PADDLE_JAX_WHEEL_PYTHON.
"""

import doctest
import json
import os
import re
import sys
from pathlib import Path

import paddle
import pytest

import _paddle_compat
from tests.processes import run

ROOT = Path(__file__).parent.parent
IS_INSTALLED = (Path(_paddle_compat.__file__).parent / "for_editors").exists()
PYTHON = os.environ.get("PADDLE_JAX_WHEEL_PYTHON") or (IS_INSTALLED and sys.executable)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PYTHON, reason="needs the wheel to be installed")]

START = """\
import paddle
import paddle.nn.functional as F
import paddle.vision.transforms as T
import paddle_jax
from paddle import nn
from paddle.base import core
from paddle.distributed import fleet
from paddle.nn.layer.transformer import MultiHeadAttention
from paddle_jax import interop

class Pair(nn.Layer):
    def forward(self, x: paddle.Tensor) -> tuple[paddle.Tensor, int]:
        return x, 1

@paddle.no_grad()
def kept(x: paddle.Tensor) -> paddle.Tensor:
    return x

@paddle.no_grad
def bare(x, y):
    return x

_ = bare(paddle.ones([2]), 1)
x = paddle.ones([2])
interop.split(Pair())
"""
TYPES = {
    "Tensor": """
        x.sum(); x.sum(dim=0); x.reshape([1, 2]); x.reshape(1, 2); x.grad; x.T; x.float(); x[0]; -x; 2 * x; x @ x
        x == 1; x & x; x.tanh_(); paddle.where(x > 0, x, x); paddle.zeros(2, 3); paddle.unique(x); F.relu(x)
        F.max_pool2d(x, 2); paddle.linalg.norm(x); paddle.fft.rfft(x); paddle_jax.ones([1]); x.topk(1).indices
        nn.Conv2D(1, 1, 1)(x); nn.ReLU()(x); nn.Sequential()(x); nn.MSELoss()(x, x); MultiHeadAttention(2, 1)(x)
        paddle.vision.models.resnet18()(x); nn.LSTM(1, 1)(x)[0]; Pair()(x)[0]; x.split(2)[0]; kept(x)
    """,
    "tuple[Tensor, ...]": "F.max_pool2d(x, 2, return_mask=True)",
    "int": "x.shape[0]; x.ndim; Pair()(x)[1]",
}
MISTAKES = """
    nn.Liner; paddle.concatt; F.rellu; x.summ(); nn.Conv2D(1, 1); nn.BatchNorm2D(1, momentun=0.1); x.sum(axes=0)
    paddle.optimizer.Adam().stepp(); paddle_jax.nn.Liner; import paddle.nnn
"""
# What they say of plain Python or of other packages, and of `**options` with values of several types.
NOT_OURS = re.compile(
    r'unbound|Need type annotation|"astype" for class "int"|"bool".*"list\[Any\]"|stft"', re.IGNORECASE
)


def statements(text):
    return [each.strip() for each in re.split("[;\n]", text) if each.strip()]


def examples_in_docstrings():
    modules = (paddle, paddle.nn, paddle.nn.functional, paddle.io, paddle.optimizer, paddle.optimizer.lr)
    texts = {each.__doc__ for module in modules for each in vars(module).values() if callable(each)}
    source = "import numpy as np\nimport paddle\n"
    for number, text in enumerate(sorted(each for each in texts if ">>>" in (each or ""))):
        lines = "".join(each.source for each in doctest.DocTestParser().get_examples(text)).splitlines()
        source += f"def example_{number}():\n" + "".join(f"    {line}\n" for line in lines)
    return source


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for path in (*ROOT.glob("examples/*.py"), *ROOT.glob("tests/programs/*.py")):
        text = re.sub(r"from sklearn\S* import (\w+)", r"from typing import Any; \1: Any = ...", path.read_text())
        (folder / path.name).write_text(text)
    revealed = "".join(f"reveal_type({each})\n" for text in TYPES.values() for each in statements(text))
    (folder / "types_.py").write_text(START + revealed)
    (folder / "mistakes.py").write_text(START + "\n".join(statements(MISTAKES)))
    (folder / "docstrings.py").write_text(examples_in_docstrings())
    return folder


def pyright(folder):
    arguments = ("-m", "pyright", "--outputjson", "--pythonpath", PYTHON, ".")
    done = run(*arguments, cwd=folder, check=False, PYRIGHT_PYTHON_IGNORE_WARNINGS="1", PYTHONPATH="")
    assert done.stdout.startswith("{"), done.stderr
    for each in json.loads(done.stdout)["generalDiagnostics"]:
        if each.get("rule") != "reportUnusedExpression":
            yield Path(each["file"]).name, each["range"]["start"]["line"] + 1, each["message"]


def mypy(folder):
    arguments = ("-m", "mypy", "--python-executable", PYTHON, "--check-untyped-defs", "--output=json", ".")
    done = run(*arguments, cwd=folder, check=False, PYTHONPATH="")
    assert done.stdout.startswith("{"), done.stderr
    for each in map(json.loads, done.stdout.splitlines()):
        yield (
            Path(each["file"]).name,
            each["line"],
            re.sub(r"(paddle|builtins)\.(?=\w+[],\"[])", "", each["message"]),
        )


@pytest.fixture(scope="module", params=[pyright, mypy])
def findings(request, project):
    return list(request.param(project))


def test_calls_and_operators_have_their_types(findings):
    revealed = [message.split('"')[-2] for name, _, message in findings if name == "types_.py"]
    wanted = [(each, kind) for kind, text in TYPES.items() for each in statements(text)]
    assert list(zip((each for each, _ in wanted), revealed, strict=True)) == wanted


def test_each_mistake_is_flagged(findings):
    first = START.count("\n") + 1
    flagged = {line for name, line, _ in findings if name == "mistakes.py"}
    assert flagged == set(range(first, first + len(statements(MISTAKES))))


def test_correct_scripts_draw_no_errors(findings, project):
    assert len(list(project.glob("*.py"))) > 15
    others = [each for each in findings if each[0] not in ("types_.py", "mistakes.py")]
    assert [each for each in others if not NOT_OURS.search(each[2])] == []
