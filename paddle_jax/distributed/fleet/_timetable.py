"""When each stage of a pipeline runs each micro-batch. Stage `s` lies on rank `s % ranks`."""

from __future__ import annotations

import collections
import functools
from typing import NamedTuple

FORWARD, BACKWARD = +1, -1


class Work(NamedTuple):
    stage: int
    micro_batch: int
    way: int


def _in_order(rank: int, ranks: int, chunks: int, count: int, way: int) -> collections.deque[Work]:
    """As many micro-batches as there are ranks go through all of a rank's chunks before the next ones start."""
    return collections.deque(
        Work(chunk * ranks + rank, index, way)
        for first in range(0, count, ranks)
        for chunk in range(chunks)[::way]
        for index in range(first, min(first + ranks, count))
    )


def _most_held(rank: int, ranks: int, chunks: int) -> int:
    """The forward passes that a rank must be ahead by, for the pipeline to stay full."""
    later = ranks - 1 - rank
    return 1 + (later if chunks == 1 else 2 * later + (chunks - 1) * ranks)


@functools.lru_cache(maxsize=32)
def timetable(ranks: int, chunks: int, count: int, alternates: bool, trains: bool = True) -> list[list[Work]]:
    """For each tick, the work that goes on at once. Unless it `alternates`, all forward passes come first."""
    last, done, ticks = ranks * chunks - 1, set[Work](), []
    forwards = [_in_order(rank, ranks, chunks, count, FORWARD) for rank in range(ranks)]
    backwards = [_in_order(rank, ranks, chunks, count * trains, BACKWARD) for rank in range(ranks)]

    def is_ready(queue: collections.deque[Work]) -> bool:
        if not queue:
            return False
        stage, index, way = queue[0]
        if (stage, way) == (last, BACKWARD):
            return Work(stage, index, FORWARD) in done
        return (stage, way) == (0, FORWARD) or Work(stage - way, index, way) in done

    def next_of(rank: int) -> collections.deque[Work]:
        held = len(backwards[rank]) - len(forwards[rank])
        is_full = alternates and held >= _most_held(rank, ranks, chunks)
        return backwards[rank] if is_full or not forwards[rank] else forwards[rank]

    while any(forwards) or any(backwards):
        # A last round of fewer micro-batches than ranks may stall, until some rank holds one more.
        ready = list(filter(is_ready, map(next_of, range(ranks)))) or list(filter(is_ready, forwards))
        ticks.append(sorted(queue.popleft() for queue in ready))
        done.update(ticks[-1])
    return ticks
