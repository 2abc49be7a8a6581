"""XLA's own windows, which an accelerator gets where the kernels do not run, against numpy."""

import jax
import numpy as np
import pytest

import pallas_kernels as pk
from pallas_kernels import _dispatch
from tests.kernels.cases import CHOSEN_POOLS, Pool

pytestmark = pytest.mark.slow

POOLS = CHOSEN_POOLS | {f"seed {seed}": Pool.random(seed) for seed in (300, 301, 302)}
POOLS = {name: case for name, case in POOLS.items() if not case.output_size}


@pytest.fixture(scope="module")
def as_elsewhere():
    with pytest.MonkeyPatch.context() as patch, pk.tuned(warps=1):  # a change of switches forgets lowerings
        patch.setattr(_dispatch, "_TWINS_PLATFORM", "none")
        yield


def holds_a_window(function, platform):
    x = jax.ShapeDtypeStruct((2, 3, 9, 9), "float32")
    return "reduce_window" in jax.jit(function).trace(x).lower(lowering_platforms=(platform,)).as_text()


@pytest.mark.parametrize("pool", [pk.max_pool, pk.avg_pool])
def test_accelerators_get_them_and_the_cpu_does_not(monkeypatch, pool):
    monkeypatch.setattr(_dispatch, "_has_triton", lambda: False)
    for function in (lambda x: pool(x, 3, 2), jax.grad(lambda x: pool(x, 3, 2).sum())):
        found = [holds_a_window(function, each) for each in ("cuda", "rocm", "tpu", "cpu")]
        assert found == [True, True, True, False]


@pytest.mark.parametrize("name", POOLS)
def test_pooling(as_elsewhere, name):
    assert holds_a_window(lambda x: pk.max_pool(x, 2), "cpu")
    POOLS[name].check_max(return_indices=list(POOLS).index(name) % 3 != 1)
    POOLS[name].check_max_value()
    POOLS[name].check_avg()


def test_nan_and_infinity(as_elsewhere):
    x = np.array([[[1, np.nan, -np.inf, -np.inf, np.inf, np.inf]]], "float32")
    lowest = np.finfo("float32").min
    y, pull_back = jax.vjp(lambda x: pk.max_pool(x, 2), x)
    np.testing.assert_array_equal(y, [[[np.nan, lowest, np.inf]]])
    np.testing.assert_array_equal(pull_back(np.ones_like(y))[0], [[[0, 0, 0, 0, 1, 0]]])
    np.testing.assert_array_equal(
        pk.max_pool(x, 2, return_indices=True), [[[[1, lowest, np.inf]]], [[[0, -1, 4]]]]
    )
