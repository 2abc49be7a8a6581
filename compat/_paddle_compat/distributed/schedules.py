"""The parts of Paddle's overlapping pipeline schedules."""

import queue
from collections.abc import Callable
from typing import Any, ClassVar

from paddle_jax._unsupported import unsupported

__all__ = ["DualPipeVParallel", "EventStore", "ScheduleChunk", "ScheduleNode", "WeightGradStore"]

_REMEDY = "Use PipelineParallel, with forward_backward_overlap_scheduler and use_dualpipev off."
DualPipeVParallel = unsupported("paddle.distributed.fleet.meta_parallel.DualPipeVParallel", _REMEDY)
ScheduleChunk = unsupported("paddle.distributed.fleet.meta_parallel.ScheduleChunk", _REMEDY)
ScheduleNode = unsupported("paddle.distributed.fleet.meta_parallel.ScheduleNode", _REMEDY)


class WeightGradStore:
    """A queue of postponed work on weights' gradients. No schedule here turns it on."""

    enabled = False
    cache: ClassVar[list[Callable[[], Any]]] = []
    funcs_queue: ClassVar[queue.Queue[list[Callable[[], Any]]]] = queue.Queue()

    @classmethod
    def put(cls, func: Callable[[], Any]) -> None:
        cls.cache.append(func)

    @classmethod
    def flush(cls) -> None:
        cls.funcs_queue.put(cls.cache)
        cls.cache = []

    @classmethod
    def pop(cls) -> None:
        if cls.funcs_queue.empty():
            raise AssertionError("WeightGradStore.pop: nothing has been flushed.")
        for function in cls.funcs_queue.get():
            function()

    @classmethod
    def clear(cls) -> None:
        cls.cache, cls.funcs_queue = [], queue.Queue()


class EventStore:
    event = None

    @classmethod
    def set(cls, event: Any) -> None:
        cls.event = event
