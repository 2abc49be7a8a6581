"""`help()` explains the names that real projects use most, and their examples print what they say."""

import doctest
import importlib
import inspect
import pydoc
import re
from pathlib import Path

import paddle
import pytest

from paddle_jax._reference import POINTER
from tests.api.stubs.functions import docstring

MOST_USED = Path(__file__).with_name("most_used.txt").read_text().split()
# A string and an int have no docstring of their own, and an unsupported name's says only the way round.
WITHOUT_EXAMPLE = {
    "paddle.__version__",
    "paddle.distributed.ReduceOp.SUM",
    "paddle.base.core.eager._run_custom_op",
}


def resolve(name):
    found, path = paddle, "paddle"
    for part in name.split(".")[1:]:
        path += f".{part}"
        found = getattr(found, part) if hasattr(found, part) else importlib.import_module(path)
    return found


def parameters(member):
    if not (inspect.isclass(member) or inspect.isroutine(member)):
        return []
    return [each for each in inspect.signature(member).parameters if each not in ("name", "args", "kwargs")]


@pytest.fixture(scope="module")
def documented():
    assert len(set(MOST_USED)) == 300
    return {name: resolve(name) for name in MOST_USED if name not in WITHOUT_EXAMPLE}


def test_each_parameter_is_named_outside_the_example(documented):
    missing = [
        (name, each)
        for name, member in documented.items()
        for each in parameters(member)
        if not re.search(rf"\b{each}\b", member.__doc__.partition(">>>")[0])
    ]
    assert missing == []


@pytest.mark.slow
def test_each_has_an_example_that_prints_what_it_says(documented, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The examples that call `fleet.init` leave their groups on the object behind it.
    fleet = paddle.distributed.fleet.init.__self__
    monkeypatch.setattr(fleet, "__dict__", dict(vars(fleet)))
    device, report = paddle.get_device(), []
    try:
        for text, name in {member.__doc__: name for name, member in documented.items()}.items():
            test = doctest.DocTestParser().get_doctest(text, {"paddle": paddle, "__name__": name}, name, None, 0)
            assert test.examples, f"{name} has no example"
            doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    finally:
        paddle.set_device(device)
    assert not report, "".join(report)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["paddle.kron", "paddle.nn.Bilinear", "paddle.fft.fft", "paddle.summary"])
def test_other_names_point_to_paddles_reference_once(name):
    assert POINTER.strip() in pydoc.render_doc(resolve(name))
    summary, pointer, rest = resolve(name).__doc__.partition(POINTER)
    assert (bool(summary), pointer, rest) == (True, POINTER, "")


@pytest.mark.parametrize("name", ["paddle.concat", "paddle.explain", "paddle.interop.jax_op"])
def test_full_docstrings_and_our_own_names_do_not(name):
    assert POINTER not in resolve(name).__doc__


def test_editors_get_the_whole_text():
    assert repr(inspect.getdoc(paddle.concat)) == docstring(paddle.concat)
    assert POINTER.strip() not in docstring(paddle.kron)
