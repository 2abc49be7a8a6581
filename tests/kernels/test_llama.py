"""The Llama step with one layer, compiled for 64 H100s."""

import pytest

from tests.kernels import h100


@pytest.mark.slow
def test_a_sharded_step_meets_its_requirements(compiler):
    done = h100.run("tests.distributed.llama", "--depth=1", "--cards=64", capture_output=True, text=True)
    assert done.returncode == 0 and "64 cards" in done.stdout, done.stdout + done.stderr
