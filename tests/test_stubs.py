"""What jedi completes, without running anything. `test_type_checkers.py` has the other two."""

import ast
import inspect
import sys
from pathlib import Path

import jedi
import paddle
import pytest

import _paddle_compat
from tests.processes import run

ROOT = Path(__file__).parent.parent
INSTALLED = Path(_paddle_compat.__file__).parent.parent


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    """Source in an empty project, which finds the package only as it is installed."""
    project = jedi.Project(tmp_path_factory.mktemp("project"))
    environment = jedi.create_environment(sys.executable, safe=False)
    return lambda source: jedi.Script(f"import paddle\n{source}", project=project, environment=environment)


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / "paddle_jax").exists(), reason="needs the sources")
def test_the_stubs_are_current():
    run("-m", "tests.api.stubs", "--check", cwd=ROOT)


def test_the_stubs_parse_and_share_no_path_with_real_paddle():
    stubs = list((INSTALLED / "paddle-stubs").rglob("*.pyi"))
    assert len(stubs) > 50 and all(ast.parse(path.read_text(encoding="utf-8")) for path in stubs)
    assert not list(INSTALLED.glob("paddle/**/*.pyi"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("paddle.nn.Lin", "Linear"),
        ("paddle.conc", "concat"),
        ("paddle.tanh", "tanh_"),
        ("paddle.Mod", "Model"),
        ("paddle.float3", "float32"),
        ("paddle.optimizer.lr.Cos", "CosineAnnealingDecay"),
        ("import paddle.nn.functional as F\nF.cross", "cross_entropy"),
        ("from paddle.io import DataL", "DataLoader"),
        ("x = paddle.to_tensor([1.0])\nx.resh", "reshape"),
        ("paddle.matmul(a, b).sum().backw", "backward"),
        ("paddle.ones([1]).stop_", "stop_gradient"),
        ("def f(x: paddle.Tensor):\n    x.unsq", "unsqueeze"),
        ("paddle.nn.Linear(1, 1).parameters()[0].nump", "numpy"),
        ("paddle.nn.Conv2D(1, 1, 1).state_", "state_dict"),
        ("paddle.nn.Conv2D(1, 1, 1).weight.grad.nump", "numpy"),
        ("paddle.nn.BatchNorm2D(1)(paddle.ones([1])).resh", "reshape"),
        ("(paddle.ones([1]) + paddle.ones([1])).resh", "reshape"),
        ("from paddle.nn.layer.transformer import MultiH", "MultiHeadAttention"),
    ],
)
def test_completion(script, source, name):
    assert name in [each.name for each in script(source).complete()]


def test_signatures_and_summaries(script):
    (function,) = script("paddle.cumsum(").get_signatures()
    (method,) = script("paddle.ones([1]).cumsum(").get_signatures()
    assert [each.name for each in function.params] == ["x", *(each.name for each in method.params)]
    assert method.params[0].name == "axis" and "running sum" in method.docstring()


@pytest.mark.slow
def test_each_layer_shows_its_own_parameters(script):
    layers = [name for name, each in vars(paddle.nn).items() if isinstance(each, type) and name[0] != "_"]
    chosen = [name for name in layers if "Conv" in name or "Norm" in name or name.endswith("2D")]
    for name in chosen:
        (shown,) = script(f"paddle.nn.{name}(").get_signatures()
        assert [each.name for each in shown.params] == list(inspect.signature(getattr(paddle.nn, name)).parameters)
    assert len(chosen) > 30
