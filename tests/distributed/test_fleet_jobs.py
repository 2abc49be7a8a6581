"""Tensor, pipeline and sharded training on real processes gives what one process gives."""

from pathlib import Path

import pytest

from tests.distributed.jobs import launch

SCRIPT = Path(__file__).parent / "scripts" / "fleet_training.py"
CASES = {
    2: """
        tensor:mp=2 by_sequence:mp=2 layers:mp=2 pipeline:pp=2 pipeline:pp=2,chunks=2 data:dp=2 data:sharding=2
        group_sharded:dp=2 scaled:sharding=2 scaled:dp=2 by_hand:dp=2 program:dp=2
    """,
    4: "pipeline:pp=2,dp=2",
}


@pytest.mark.parametrize("ranks", CASES)
def test_parallel_training_equals_one_process(ranks, tmp_path):
    cases = CASES[ranks].split()
    for log in (logs := launch(tmp_path, SCRIPT, ranks, arguments=cases).logs):
        assert [line[3:] for line in log.splitlines() if line.startswith("ok ")] == cases
    assert len(logs) == ranks
