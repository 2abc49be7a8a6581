"""What is public is promised. `python -m tests.api.interface` rewrites the list after a deliberate change."""

import json

import pytest

from tests.api import coverage, interface
from tests.processes import run_python

SURVEY = """
import json
from tests.api import interface
print(json.dumps([list(interface.broken_promises()), *interface.survey()]))
"""


@pytest.fixture(scope="module")
def surveyed():
    """In a process of its own, since other tests patch modules and classes."""
    return json.loads(run_python(SURVEY, cwd=interface.ROOT).stdout)


@pytest.mark.slow
def test_no_public_name_is_removed_or_changed(surveyed):
    assert surveyed[0] == []


def test_every_public_name_is_written_down(surveyed):
    assert sorted(surveyed[1].items() - interface.read_interface().items()) == [], __doc__


def test_nothing_leaks(surveyed):
    assert surveyed[2] == {}


@pytest.mark.parametrize(
    ("new", "is_compatible"),
    [
        ("(x=0, axis=1, extra=2, *, out=None, more=3, **rest)", True),
        ("(x, axis=1, out=None, **options)", True),
        ("(x, axis=2, *, out=None, **rest)", False),
        ("(x, dim=1, *, out=None, **rest)", False),
        ("(x, axis, *, out=None, **rest)", False),
        ("(x, *, axis=1, out=None, **rest)", False),
        ("(x, axis=1, *, out=None, needed, **rest)", False),
        ("(x, axis=1, *, out=None)", False),
        (" unsupported", False),
    ],
)
def test_which_changes_are_compatible(new, is_compatible):
    assert interface.is_compatible("(x, axis=1, *, out=None, **rest)", new) == is_compatible


def test_what_the_coverage_table_counts(monkeypatch):
    import paddle

    from paddle_jax._unsupported import unsupported

    monkeypatch.setattr(paddle.nn, "Chip", unsupported("paddle.nn.Chip", "No."), raising=False)
    source = """
'tan'
paddle.abs, paddle.nn.Chip, paddle.nope  # tan
tan = getattr(x, "cos rfft"), [getattr(x, f"{name}_") for name in ["sin"]]
"""
    expected = {
        **dict.fromkeys(["paddle.abs", "paddle.Tensor.cos", "paddle.Tensor.sin_"], coverage.COVERED),
        **dict.fromkeys(["paddle.tan", "paddle.fft.rfft"], coverage.UNTESTED),
        "paddle.nn.Chip": coverage.STAND_IN,
        "paddle.nope": coverage.ABSENT,
    }
    assert coverage.states([*expected], [coverage.words_in(source)]) == expected
    assert "| `paddle` | 3 | 1 | 1 |  | 1 | 33% |" in coverage.page(expected)
