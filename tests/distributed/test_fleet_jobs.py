"""Tensor, pipeline and sharded training on real processes gives what one process gives."""

from pathlib import Path

from tests.distributed.jobs import launch

SCRIPT = Path(__file__).parent / "scripts" / "fleet_training.py"
CASES = """
    tensor:mp=2 by_sequence:mp=2 layers:mp=2 pipeline:pp=2 pipeline:pp=2,chunks=2 data:dp=2 data:sharding=2
    group_sharded:dp=2 scaled:sharding=2 scaled:dp=2 by_hand:dp=2 program:dp=2
""".split()  # noqa: SIM905


def test_parallel_training_equals_one_process(tmp_path):
    logs = launch(tmp_path, SCRIPT, arguments=CASES).logs
    assert [[line[3:] for line in log.splitlines() if line.startswith("ok ")] for log in logs] == [CASES] * 2
