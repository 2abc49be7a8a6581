"""Fixtures for every test. `--record`, under an interpreter with real Paddle, rewrites the recorded results."""

import os
import sys
import tempfile

import pytest

from tests import oracle


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="record real Paddle's results for `same_as_paddle`")
    parser.addoption("--parity", action="store_true", help="only `same_as_paddle`, and only compiled: for a GPU")
    parser.addoption("--quick", action="store_true", help="no `slow` test, and `same_as_paddle` only on NumPy")


def pytest_configure(config):
    # Neither the user's cache nor that of an earlier run, which could hide a fault. Workers inherit the folder.
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="paddle_jax_tests_", ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["PADDLE_JAX_CACHE_DIR"] = cache.name
    # No test downloads anything, unless it asks for the loopback `server`.
    os.environ["PADDLE_JAX_OFFLINE"] = "1"
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def pytest_collection_modifyitems(config, items):
    if config.getoption("record") or config.getoption("parity"):
        items[:] = [item for item in items if "same_as_paddle" in item.fixturenames]
    if config.getoption("quick"):
        items[:] = [item for item in items if item.get_closest_marker("slow") is None]


def pytest_sessionfinish(session):
    if session.config.getoption("record"):
        oracle.write_recordings(
            prune=not session.config.option.keyword and "::" not in "".join(session.config.args)
        )


@pytest.fixture(autouse=True)
def _own_pace():
    """Whether a test's large ops wait on the tape must not depend on the sizes that earlier tests used."""
    if module := sys.modules.get("paddle_jax._core.dispatch.pace"):
        module.pace.forget()


@pytest.fixture
def same_as_paddle(request):
    """See `oracle.Comparison`."""
    options = map(request.config.getoption, ("record", "parity", "quick"))
    return oracle.Comparison(request.path, request.node.name, *options)


@pytest.fixture(params=oracle.MODES)
def each_engine(request):
    """Runs the test once on each execution path."""
    from paddle_jax import engine

    with engine.using_mode(request.param):
        yield request.param
        engine.synchronize()
