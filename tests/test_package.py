"""The three ways in, and what importing costs."""

import importlib
import os
import pickle

import paddle
import pytest

import paddle_jax
from tests.processes import run, run_python


@pytest.mark.slow
def test_importing_starts_no_back_end_and_loads_nothing_heavy():
    run_python(
        "import sys, paddle, paddle.nn.functional, paddle.optimizer, paddle.io, paddle.vision, jax\n"
        "assert not {'flax', 'orbax', 'scipy', 'jax.experimental.pallas'} & sys.modules.keys()\n"
        "jax.config.update('jax_num_cpu_devices', 3)\n"  # raises once a back end exists
        "assert (paddle.arange(10**6) * 2**20).sum().item() == 2**20 * sum(range(10**6))\n"
        "assert jax.numpy.zeros(1).dtype == 'float32'"
    )


def test_one_identity_for_each_class():
    from paddle.base.framework import EagerParamBase
    from paddle.nn.layer.conv import Conv2D, _ConvNd

    assert Conv2D is paddle.nn.Conv2D is paddle_jax.nn.Conv2D is paddle_jax.nn.layer.conv.Conv2D
    layer = pickle.loads(pickle.dumps(Conv2D(1, 1, 1)))
    assert isinstance(layer, _ConvNd) and isinstance(layer.weight, EagerParamBase)
    assert importlib.import_module("paddle.nn.functional") is paddle_jax.nn.functional


def test_a_deep_import_does_not_replace_a_function():
    importlib.import_module("paddle.tensor.einsum")
    assert paddle.tensor.einsum is paddle.einsum
    assert paddle.tensor([1, 2]).tolist() == [1, 2]


def test_versions():
    assert paddle.__version__ == paddle.version.full_version == "3.3.1" != paddle_jax.__version__


def test_a_missing_name_says_so():
    with pytest.raises(AttributeError, match="not supported yet"):
        _ = paddle.static.register_op
    for module in (paddle, paddle.nn, paddle.nn.functional, paddle.nn.layer.conv):
        with pytest.raises(AttributeError, match=r"has no attribute 'no_such_thing'$"):
            _ = module.no_such_thing
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("paddle.nn.no_such_thing")


@pytest.mark.slow
def test_the_runner_wins_over_an_installed_paddle_in_children_too(tmp_path):
    (tmp_path / "site/paddle").mkdir(parents=True)
    (tmp_path / "site/paddle/__init__.py").write_text("class Tensor: pass")
    (tmp_path / "sibling.py").write_text("import paddle\nprint(paddle.Tensor.__module__, flush=True)")
    (tmp_path / "script.py").write_text(
        "import subprocess, sys, sibling\n"
        "subprocess.run([sys.executable, sibling.__file__])\n"
        "print(__name__, sys.argv[1:])\n"
        "sys.exit(3)"
    )
    site = {"PYTHONPATH": str(tmp_path / "site") + os.pathsep + os.environ.get("PYTHONPATH", "")}
    assert run(tmp_path / "sibling.py", **site).stdout.split() == ["paddle"]
    done = run("-m", "paddle_jax", tmp_path / "script.py", "-m", "a b", check=False, **site)
    assert done.stdout.splitlines() == [paddle.Tensor.__module__] * 2 + ["__main__ ['-m', 'a b']"]
    assert done.returncode == 3


def test_a_bad_switch_is_named():
    assert "PADDLE_JAX_ENGINE" in run_python("import paddle", check=False, PADDLE_JAX_ENGINE="fast").stderr


def test_devices():
    assert paddle.set_device("cpu") == paddle.CPUPlace() == paddle.ones([1]).place
    assert paddle.get_device() == "cpu"
    for name in ("gpu:99", "npu", "cpu 0"):
        with pytest.raises(ValueError, match="device"):
            paddle.set_device(name)
