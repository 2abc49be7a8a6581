import jax
import pytest

import pallas_kernels as pk


@pytest.fixture(scope="module", autouse=True)
def plain_jax():
    """JAX's default 32-bit mode and the kernels on, whatever other tests and the environment have chosen."""
    was_enabled = pk.is_enabled()
    pk.set_enabled(True)
    with jax.enable_x64(False):
        yield
    pk.set_enabled(was_enabled)


@pytest.fixture(scope="module")
def interpreted():
    """The kernels run in the interpreter, in blocks small enough to give several programs and a ragged tail."""
    before = jax.config.read("jax_disable_most_optimizations")
    jax.config.update("jax_disable_most_optimizations", True)  # Compiling is nearly all of these tests' time.
    with pk.interpret(), pk.tuned(block=64):
        yield
    jax.config.update("jax_disable_most_optimizations", before)


@pytest.fixture
def audit(interpreted, monkeypatch):
    from tests.kernels.audit import Audit

    recorder = Audit()
    recorder.install(monkeypatch)
    return recorder
