"""The plain JAX twins against numpy."""

import dataclasses

import jax
import pytest

from tests.kernels.cases import CHOSEN_POOLS, CHOSEN_STFTS, Pool, Stft

pytestmark = pytest.mark.slow

POOLS = CHOSEN_POOLS | {f"seed {seed}": Pool.random(seed) for seed in range(100, 108)}
STFTS = (
    CHOSEN_STFTS
    | {f"seed {seed}": Stft.random(seed) for seed in range(100, 103)}
    | {
        "complex signal": Stft(40, 12, 5, onesided=False, complex_signal=True),
        "complex window": Stft(40, 12, 5, onesided=False, complex_window=True),
        "both complex": Stft(40, 11, 3, onesided=False, complex_signal=True, complex_window=True),
    }
)


@pytest.mark.parametrize("name", POOLS)
def test_max_pool(name):
    POOLS[name].check_max(return_indices=list(POOLS).index(name) % 3 != 1)
    POOLS[name].check_max_value()


@pytest.mark.parametrize("name", ["windows outside", "adaptive, large windows", "seed 101"])
def test_max_pool_in_forward_mode(name):
    POOLS[name].check_max_tangent()


@pytest.mark.parametrize("name", POOLS)
def test_avg_pool(name):
    POOLS[name].check_avg()


@pytest.mark.parametrize("name", STFTS)
def test_stft(name):
    STFTS[name].check()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_dtypes_are_kept_with_x64_on(dtype):
    with jax.enable_x64(True):
        for name in ("3x3 stride 2", "adaptive, large windows"):
            case = dataclasses.replace(POOLS[name], dtype=dtype)
            case.check_max(return_indices=True)
            case.check_avg()
        dataclasses.replace(STFTS["gaps between frames"], dtype=dtype).check()
