"""The kernels in Pallas's interpreter: values against numpy, and an audit of every index."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import pallas_kernels as pk
from pallas_kernels._gpu import triton
from tests.kernels.cases import CHOSEN_POOLS, CHOSEN_STFTS, Pool, Stft

pytestmark = pytest.mark.slow

POOLS = CHOSEN_POOLS | {f"seed {seed}": Pool.random(seed) for seed in range(6)}
STFTS = CHOSEN_STFTS | {f"seed {seed}": Stft.random(seed) for seed in (1, 2)}


@pytest.mark.parametrize("name", POOLS)
def test_max_pool(audit, name):
    POOLS[name].check_max(return_indices=list(POOLS).index(name) % 3 > 0)
    audit.check("max_pool", "max_pool_put")


@pytest.mark.parametrize("name", ["windows outside", "adaptive, large windows", "seed 2"])
def test_max_pool_in_forward_mode(audit, name):
    POOLS[name].check_max_tangent()
    audit.check("max_pool", "max_pool_take")


@pytest.mark.parametrize("name", POOLS)
def test_avg_pool(audit, name):
    POOLS[name].check_avg()
    audit.check("avg_pool", "avg_pool_spread")


@pytest.mark.parametrize("name", [name for name in STFTS if name != "one frame"])  # It runs with x64 below.
def test_stft(audit, name):
    case = STFTS[name]
    case.check()
    factors = any(case.n_fft % n == 0 and case.n_fft // n <= 64 for n in range(1, 65))
    audit.check(*["stft", "stft_transpose"] if factors else ["stft_frames"], "stft_overlap_add")


def test_kernels_with_x64_on(audit):
    with jax.enable_x64(True):
        POOLS["long windows"].check_max(return_indices=True)
        audit.check("max_pool", "max_pool_put")
        STFTS["one frame"].check()
        audit.check("stft", "stft_transpose", "stft_overlap_add")


@pytest.mark.parametrize(
    ("index", "complaint"),
    [(lambda i: i - 1, "out of bounds"), (lambda i: triton.divide(i, 2), "exactly once")],
)
def test_the_audit_catches_a_wrong_kernel(audit, index, complaint):
    def body(first, source, target):
        lane = first + triton.lanes(4)
        target.store(index(lane), source.load(lane, None, 0), lane < 8)

    x = jnp.ones(8)
    triton.launch("wrong", body, [x], [jax.ShapeDtypeStruct(x.shape, x.dtype)], items=8, per_program=4)
    with pytest.raises(AssertionError, match=complaint):
        audit.check("wrong")


def test_stft_is_far_more_precise_than_tf32(interpreted):
    x = np.random.default_rng(0).normal(size=(4, 512)).astype(np.float32)
    expected = np.fft.rfft(x.astype(np.float64))
    error = np.asarray(pk.stft(x, 512, center=False))[..., 0] - expected
    assert pk.last_choices()["stft"].used_kernel
    assert np.linalg.norm(error) < 1e-5 * np.linalg.norm(expected)
