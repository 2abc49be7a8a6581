"""Tensor, pipeline and sharded training on real processes gives what one process gives."""

import itertools
from pathlib import Path

import pytest

from paddle_jax.distributed.fleet._timetable import timetable
from tests.distributed.jobs import launch

SCRIPT = Path(__file__).parent / "scripts" / "fleet_training.py"
CASES = """
    tensor:mp=2 by_sequence:mp=2 layers:mp=2 pipeline:pp=2 pipeline:pp=2,chunks=2 data:dp=2 data:sharding=2
    pipeline:pp=2,alternates=0 data:sharding=2,split_param=1 group_sharded:dp=2
    scaled:sharding=2 scaled:dp=2 halves:dp=2 by_hand:dp=2 program:dp=2
""".split()  # noqa: SIM905


@pytest.mark.slow
def test_parallel_training_equals_one_process(tmp_path):
    logs = launch(tmp_path, SCRIPT, arguments=CASES).logs
    assert [[line[3:] for line in log.splitlines() if line.startswith("ok ")] for log in logs] == [CASES] * 2


@pytest.mark.slow
def test_what_trainers_ask_for(tmp_path):
    cases = ["step_in_parts", "resumed_in_another_way", "streamed", "whole_norms", "converted", "stages_overlap"]
    logs = launch(tmp_path, SCRIPT.with_name("trainers.py"), arguments=cases).logs
    assert [[line[3:] for line in log.splitlines() if line.startswith("ok ")] for log in logs] == [cases] * 2


@pytest.mark.slow
def test_each_level_of_sharding_divides_what_it_promises_among_four(tmp_path):
    assert all("peak p_g_os" in log for log in launch(tmp_path, SCRIPT.with_name("shares.py"), 4).logs)


@pytest.mark.parametrize(("ranks", "chunks"), [*itertools.product([1, 2, 3, 4], [1, 2, 3])])
def test_a_timetable_is_complete_in_order_and_keeps_the_ranks_busy(ranks, chunks):
    for count, alternates in itertools.product(range(1, 14), [False, True]):
        ticks, last = timetable(ranks, chunks, count, alternates), ranks * chunks - 1
        when = {work: time for time, tick in enumerate(ticks) for work in tick}
        assert all(len({work.stage % ranks for work in tick}) == len(tick) for tick in ticks)
        for index in range(count):
            path = [when.pop((stage, index, way)) for way in (1, -1) for stage in range(last + 1)[::way]]
            assert path == sorted(set(path))
        assert not when
        if chunks == 1 or count % ranks == 0:
            assert len(ticks) == 2 * (count * chunks + ranks - 1)
            held = itertools.accumulate(work.way for tick in ticks for work in tick if work.stage % ranks == 0)
            most = ranks if chunks == 1 else (chunks + 1) * ranks - 1
            assert max(held) == min(count * chunks, most if alternates else count * chunks)
