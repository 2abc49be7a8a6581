"""Every kernel lowers for CUDA and compiles for an H100, within budget. No GPU is needed."""

import json
import re

import jax
import pytest

import pallas_kernels as pk
from pallas_kernels._dispatch import abstract_h100
from tests.kernels import h100
from tests.kernels.cases import CHOSEN_POOLS, CHOSEN_STFTS, Pool
from tests.kernels.h100 import programs

# pytest discards the filter that the package installs.
pytestmark = pytest.mark.filterwarnings("ignore:The Pallas Triton backend is deprecated")

SHARED_BYTES = 96 * 1024  # The smallest supported GPUs offer 99 KiB to a program.


def lowered_kernels(function, *args):
    with abstract_h100():
        text = jax.jit(function).trace(*args).lower(lowering_platforms=("cuda",)).as_text()
    return sorted(re.findall(r'custom_call @"?__gpu\$xla\.gpu\.triton.*?\bname = "(\w+)"', text))


@pytest.mark.parametrize("name", programs())
def test_lowers_with_x64_on(name):
    """The other tests here lower with it off."""
    program = programs()[name]
    with jax.enable_x64(True):
        assert lowered_kernels(program.function, *program.arguments) == sorted(program.kernels)


@pytest.mark.parametrize("case", [*CHOSEN_POOLS.values(), *map(Pool.random, range(200, 203))])
def test_small_and_odd_pools_lower(case):
    def both(x):
        return case.function("max")(x).sum() + case.function("avg")(x).sum()

    x = case.operands()[0].astype(case.dtype)
    expected = ["avg_pool", "avg_pool_spread", "max_pool", "max_pool_put"]
    assert lowered_kernels(jax.value_and_grad(both), x) == expected


@pytest.mark.parametrize("name", ["odd, two-sided", "one sample a frame", "one frame"])
def test_small_and_odd_transforms_lower(name):
    case = CHOSEN_STFTS[name]

    def loss(x):
        return abs(pk.stft(x, case.n_fft, case.hop, center=case.center, onesided=case.onesided)).sum()

    x = jax.ShapeDtypeStruct((case.length,), case.dtype)
    assert lowered_kernels(jax.grad(loss), x) == ["stft", "stft_overlap_add", "stft_transpose"]


@pytest.fixture(scope="module")
def costs(compiler):
    done = h100.run("tests.kernels.h100", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("name", programs())
def test_compiles_within_budget(costs, name):
    program, cost = programs()[name], costs[name]
    assert sorted(cost["kernels"]) == sorted(program.kernels)
    assert cost["launches"] <= len(program.kernels) + program.other_launches
    for kernel, used in cost["kernels"].items():
        assert used["spilled_bytes"] == used["atomics"] == 0, kernel
        assert used["shared_bytes"] <= SHARED_BYTES, kernel
        assert used["registers"] <= 64 or kernel in ("stft", "stft_transpose"), kernel
