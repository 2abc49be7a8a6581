import warnings

import pytest

from paddle_jax import engine
from paddle_jax.jit import EagerFallbackWarning


@pytest.fixture(autouse=True)
def no_silent_fallback():
    """A test that expects the eager fallback says so with `pytest.warns`."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", EagerFallbackWarning)
        yield


@pytest.fixture(params=["host", "compiled"])
def both_engines(request):
    with engine.using_mode(request.param):
        yield
        engine.synchronize()
