import pytest


@pytest.fixture(autouse=True)
def cpu_amp(request):
    """Mixed precision is on, with no memory of an earlier test's dtype. Recorded cases see the default."""
    if "same_as_paddle" in request.fixturenames:
        yield
        return
    from paddle_jax import engine
    from paddle_jax.amp._casting import amp_global_state

    amp_global_state().amp_dtype = "float32"
    with engine.using_cpu_amp(), engine.using_mode("host"):
        yield
