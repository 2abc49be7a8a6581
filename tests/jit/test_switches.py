"""What reports on captures, and what keeps code from being rewritten."""

from types import ModuleType

import paddle
import pytest

from paddle_jax.jit import _runtime


def magnitude(x):
    if x < 0:
        return -x
    return x


@pytest.mark.slow
def test_captures_are_reported_once(capsys):
    paddle.jit.set_verbosity(1, also_to_stdout=True)
    paddle.jit.set_code_level(also_to_stdout=True)
    try:
        static = paddle.jit.to_static(magnitude)
        assert [static(paddle.to_tensor(each)).item() for each in (-2.0, 3.0)] == [2, 3]
    finally:
        paddle.jit.set_verbosity(0)
        paddle.jit.set_code_level(0)
    printed = capsys.readouterr().out
    assert printed.count("to_static captures") == printed.count("def magnitude") == 1


def test_an_ignored_module_runs_as_it_is_written(monkeypatch):
    monkeypatch.setattr(_runtime, "ignored_modules", set())
    paddle.jit.ignore_module([ModuleType(__name__)])
    with pytest.warns(paddle.jit.EagerFallbackWarning):
        assert paddle.jit.to_static(lambda x: magnitude(x))(paddle.to_tensor(-2.0)).item() == 2
