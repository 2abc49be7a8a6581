import functools
import json
import types

import jax
import pytest

import pallas_kernels
from paddle_jax import __version__
from paddle_jax._cli import main
from pallas_kernels import _dispatch
from tests.data.samples import write


@pytest.fixture
def info(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("paddle_jax._core.base.settings.cache_folder", tmp_path / "cache")

    def run_info(*options):
        assert main(["info", *options]) == 0
        return capsys.readouterr().out

    return run_info


def test_a_working_installation(info, tmp_path):
    write(tmp_path, {"cache/executables/a": b"123"})
    facts = json.loads(info("--json"))
    assert (facts["versions"]["paddle-jax"], facts["versions"]["jax"]) == (__version__, jax.__version__)
    assert facts["devices"]["platform"] == jax.default_backend() and facts["cache"]["bytes"] == 3
    assert facts["kernels"]["enabled"] == pallas_kernels.is_enabled()
    assert facts["import_paddle"]["gives"] == "paddle_jax" and "remedy" not in info()


@pytest.mark.parametrize(
    ("capability", "line"), [("9.0", "Pallas, on Triton"), ("7.5", "XLA's own windows and FFT: the GPU's compute")]
)
def test_it_says_what_a_card_gets(info, monkeypatch, capability, line):
    assert "forms tuned for the CPU: " in info()
    card = types.SimpleNamespace(platform="gpu", device_kind="a card", compute_capability=capability)
    monkeypatch.setattr(jax, "devices", lambda: [card])
    monkeypatch.setattr(_dispatch, "_gpus", lambda: [card])
    monkeypatch.setattr(pallas_kernels, "explain", functools.partial(pallas_kernels.explain, platform="cuda"))
    with _dispatch.abstract_h100():
        assert (line if _dispatch._has_triton() else "XLA's own windows and FFT: ") in info()


def test_what_shadows_paddle_is_named_and_not_imported(info, tmp_path, monkeypatch):
    metadata = "Name: paddlepaddle-gpu\nVersion: 3.3.1\n"
    write(
        tmp_path / "site", {"paddle/__init__.py": "1 / 0", "paddlepaddle_gpu-3.3.1.dist-info/METADATA": metadata}
    )
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert "real Paddle (paddlepaddle-gpu==3.3.1)" in (text := info()) and "pip uninstall paddlepaddle-gpu" in text
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    write(tmp_path, {"project/paddle.py": "1 / 0"})
    assert "rename it" in info()


def test_a_back_end_that_does_not_start(info, monkeypatch):
    def fail():
        raise RuntimeError("no driver")

    monkeypatch.setattr(jax, "devices", fail)
    assert "JAX does not start: no driver" in info()
