"""Shallow forms of whole training steps, and long attention, compiled for an H100."""

import pytest

from tests.kernels import h100


@pytest.mark.slow
def test_steps_meet_their_requirements(compiler):
    done = h100.run("tests.kernels.steps", "--shallow", capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count("GiB") == 5, done.stdout + done.stderr
