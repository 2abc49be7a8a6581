import os

import jax
import pytest

import pallas_kernels as pk
from pallas_kernels._dispatch import _has_triton
from tests.kernels import h100

# `test_dispatch.py` pins which versions of JAX these are.
collect_ignore = [] if _has_triton() else ["test_interpreted.py", "test_cuda.py", "test_through_paddle.py"]


@pytest.fixture(scope="session")
def triton():
    """Without it a test of a kernel would pass on its twin."""
    if not _has_triton():
        pytest.skip("this JAX has no Triton back end")


@pytest.fixture(scope="session")
def compiler():
    if not h100.COMPILER.is_dir():
        (pytest.fail if os.environ.get("PALLAS_KERNELS_REQUIRE_COMPILER") == "1" else pytest.skip)(
            h100.NO_COMPILER
        )


@pytest.fixture(scope="module", autouse=True)
def plain_jax():
    """JAX's default 32-bit mode and the kernels on, whatever other tests and the environment have chosen."""
    was_enabled = pk.is_enabled()
    pk.set_enabled(True)
    with jax.enable_x64(False):
        yield
    pk.set_enabled(was_enabled)


@pytest.fixture(scope="module")
def interpreted(triton):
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
