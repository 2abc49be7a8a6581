"""Whole steps on two ranks. The checks are in scripts/steps.py."""

from pathlib import Path

import pytest

from tests.distributed import jobs

STEPS = """
    data_parallel donation tensor_parallel captured indices idle_rank failed_step dist_tensors dist_indices
    unseeded timeout
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", [STEPS, "timeout_of_a_collective", "cores early_end"], ids=lambda each: each.split()[0]
)
def test_steps_are_compiled_whole_and_ranks_stay_in_step(tmp_path, names):
    logs = jobs.launch(tmp_path, Path(__file__).parent / "scripts/steps.py", arguments=names.split()).logs
    checked = [[line[8:] for line in log.splitlines() if line.startswith("checked ")] for log in logs]
    assert checked == [names.split()] * 2
