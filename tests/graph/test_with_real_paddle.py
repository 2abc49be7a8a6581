"""Real Paddle runs what `jit.save` writes. PADDLE_REFERENCE_PYTHON names its interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.graph import models

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        "PADDLE_REFERENCE_PYTHON" not in os.environ, reason="needs an interpreter with real Paddle"
    ),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    for name in [*models.MODELS, "squeezenet1_1"]:
        models.write(root, name)
    return root


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--predictor"]], ids=["jit.load", "predictor"])
def test_paddle_gives_our_results(folder, options):
    command = [
        os.environ["PADDLE_REFERENCE_PYTHON"],
        "-I",
        Path(__file__).with_name("in_paddle.py"),
        folder,
        *options,
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert "with the same results" in done.stdout, done.stderr[-3000:]
    report = json.loads((folder / "in_paddle.json").read_text())
    assert report == dict.fromkeys([*models.MODELS, "squeezenet1_1"], "agrees")


def test_paddle_runs_a_sample_of_the_cases(tmp_path):
    sample = ["--one-in=16", "-p", "no:cacheprovider", "tests/ops", "tests/nn", "tests/tensor"]
    command = [sys.executable, "-m", "tests.exports", tmp_path, *sample]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stdout[-3000:]
    report = json.loads((tmp_path / "in_paddle.json").read_text())
    assert len(report) >= 15 and set(report.values()) == {"agrees"}
