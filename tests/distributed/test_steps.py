"""Whole steps on two ranks. The checks are in scripts/steps.py."""

from pathlib import Path

import pytest

from tests.distributed import jobs

CHECKS = """
    data_parallel donation tensor_parallel captured idle_rank failed_step dist_tensors unseeded timeout
""".split()  # noqa: SIM905


@pytest.mark.slow
def test_steps_are_compiled_whole_and_ranks_stay_in_step(tmp_path):
    logs = jobs.launch(tmp_path, Path(__file__).parent / "scripts/steps.py", arguments=CHECKS).logs
    assert [[line[8:] for line in log.splitlines() if line.startswith("checked ")] for log in logs] == [CHECKS] * 2
