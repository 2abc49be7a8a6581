import warnings

import pytest

from paddle_jax import engine
from paddle_jax._core.tracing.capture import Interruption
from paddle_jax.jit import EagerFallbackWarning


@pytest.fixture(autouse=True)
def no_silent_fallback(request, monkeypatch):
    """A test that expects a split says so with `pytest.warns`, even where a user would be told nothing."""
    if request.path.name != "test_segments.py":
        monkeypatch.setattr(Interruption, "is_ordinary", False)
    with warnings.catch_warnings():
        warnings.simplefilter("error", EagerFallbackWarning)
        yield


@pytest.fixture(params=["host", "compiled"])
def both_engines(request):
    with engine.using_mode(request.param):
        yield
        engine.synchronize()
