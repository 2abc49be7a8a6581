"""Every kernel lowers for CUDA and compiles for an H100, within budget. No GPU is needed."""

import importlib.metadata
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jax
import pytest

import pallas_kernels as pk
from pallas_kernels._dispatch import abstract_h100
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
def costs(pytestconfig):
    compiler = Path(sys.prefix) / f"cuda-compiler-{importlib.metadata.version('jaxlib')}"
    if not compiler.is_dir():
        reason = f"the CUDA compiler is missing: run .ci/install-cuda-compiler {sys.executable}"
        (pytest.fail if os.environ.get("PALLAS_KERNELS_REQUIRE_COMPILER") == "1" else pytest.skip)(reason)
    environment = os.environ | {"PYTHONPATH": str(compiler), "JAX_PLATFORMS": "cpu", "PADDLE_JAX_KERNELS": "1"}
    command = [sys.executable, "-m", "tests.kernels.h100"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", programs())
def test_compiles_within_budget(costs, name):
    program, cost = programs()[name], costs[name]
    assert sorted(cost["kernels"]) == sorted(program.kernels)
    assert cost["launches"] <= len(program.kernels) + program.other_launches
    for kernel, used in cost["kernels"].items():
        assert used["spilled_bytes"] == used["atomics"] == 0, kernel
        assert used["shared_bytes"] <= SHARED_BYTES, kernel
        assert used["registers"] <= 64 or kernel in ("stft", "stft_transpose"), kernel
