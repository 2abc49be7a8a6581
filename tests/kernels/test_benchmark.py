"""The benchmark's smoke form runs."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def test_benchmark_smoke(triton, pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "benchmarks" / "kernels.py", "--smoke"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"JAX_DISABLE_MOST_OPTIMIZATIONS": "1"}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(" ok") == 2 and "x fallback" in done.stdout and "warps" in done.stdout
