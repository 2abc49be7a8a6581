"""Paddle's modules hold here what they hold there, for every way of listing them."""

import importlib
import inspect
import pickle
from types import ModuleType

import paddle
import pytest
from paddle import nn

from tests.oracle import floats
from tests.processes import run_python


@pytest.mark.slow
def test_every_listed_name_is_in_its_module():
    from _paddle_compat import facades, table
    from _paddle_compat.paths import SOURCES

    for path in {*table.paragraphs(), *SOURCES}:
        module = importlib.import_module(f"paddle.{path}".rstrip("."))
        names, held, listed = table.contents(path).names, vars(module), dir(module)
        assert isinstance(module, ModuleType) and names.keys() <= held.keys() <= set(listed), path
        assert all(hasattr(module, name) for name in getattr(module, "__all__", ())), path
        for name, (home, original) in names.items() if path and not facades.own_spec(path) else ():
            assert held[name] is (facades.kept_at(home, original) if original else facades.module_at(home))


def test_an_activation_by_its_name_in_lower_case(same_as_paddle):
    def case(paddle, x):
        known = {name.lower(): each for name, each in paddle.nn.layer.activation.__dict__.items()}
        return [known[name]()(x) for name in ("relu", "leakyrelu", "hardswish", "sigmoid")]

    same_as_paddle(case, floats(4))


@pytest.mark.parametrize("path", ["nn.layer.activation", "nn.layer.pooling", "optimizer.adamw", "metric.metrics"])
def test_the_classes_of_a_module(same_as_paddle, path):
    def case(paddle):
        members = inspect.getmembers(importlib.import_module(f"paddle.{path}"), inspect.isclass)
        bases = (paddle.nn.Layer, paddle.optimizer.Optimizer, paddle.metric.Metric)
        return [name for name, each in members if issubclass(each, bases)]

    same_as_paddle(case, grad=False)


@pytest.mark.parametrize("path", ["tensor.math", "nn.layer", "jit", "optimizer", "optimizer.lr", "linalg"])
def test_what_a_star_import_takes(same_as_paddle, path):
    def case(paddle):
        taken = {}
        exec(f"from paddle.{path} import *", taken)
        return sorted(taken.keys() - {"__builtins__"})

    same_as_paddle(case, grad=False)


def test_a_module_shows_what_it_imports_and_no_more():
    assert paddle.optimizer.lr.Tensor is paddle.Tensor and nn.layer.activation.F is nn.functional
    assert paddle.tensor.linalg.transpose is paddle.transpose and not hasattr(nn.layer.activation, "Linear")


@pytest.mark.slow
def test_nothing_loads_until_it_is_asked_for():
    run_python(
        "import sys, paddle\n"
        "assert 'nn' in dir(paddle) and 'paddle_jax.nn' not in sys.modules\n"
        "assert 'BatchNorm2D' in dir(paddle.nn.layer.norm) and 'paddle_jax.static' not in sys.modules\n"
        "import paddle.batch, paddle.amp.auto_cast, paddle.framework.io\n"
        "assert callable(paddle.batch) and callable(paddle.amp.auto_cast) and vars(paddle)['Model']"
    )


@pytest.mark.slow
def test_a_patch_does_not_show_under_another_path():
    run_python(
        "import paddle, paddle.nn.functional as F\n"
        "F.relu = lambda x: F.activation.relu(x) + 1\n"
        "assert F.relu(paddle.to_tensor(-3.0)) == 1"
    )


def test_modules_pickle_by_name():
    """joblib, dill and Ray pickle the globals of a function that they send."""
    for module in (paddle, nn.functional, nn.layer.conv, paddle.tensor):
        assert pickle.loads(pickle.dumps(module)) is module
