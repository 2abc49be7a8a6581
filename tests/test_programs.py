"""Whole Paddle programs. Each prints one line of JSON, which must agree with the file beside it."""

import json
import re
from pathlib import Path

import pytest

from tests.processes import run

ROOT = Path(__file__).parent.parent


def approximately(expected):
    if isinstance(expected, dict):
        return {key: approximately(each) for key, each in expected.items()}
    if isinstance(expected, list):
        return list(map(approximately, expected))
    return pytest.approx(expected, rel=1e-3, abs=1e-5, nan_ok=True) if isinstance(expected, float) else expected


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted((ROOT / "tests/programs").glob("*.py")), ids=lambda path: path.stem)
def test_program(script, tmp_path):
    printed = run(script, cwd=tmp_path).stdout.splitlines()[-1]
    assert json.loads(printed) == approximately(json.loads(script.with_suffix(".json").read_text()))


@pytest.mark.slow
def test_the_example_learns_the_digits():
    printed = run(ROOT / "examples/digits.py").stdout.splitlines()[-1]
    assert float(re.search(r"([\d.]+)%", printed)[1]) >= 95
