# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from typing import Any
from typing import overload
DualPipeVParallel: Any
class EventStore:
    ...
    event: Any
    @classmethod
    def set(cls, event: Any) -> None: ...
from paddle.distributed.fleet.meta_optimizers import HybridParallelOptimizer as HybridParallelOptimizer
from paddle.distributed import P2POp as P2POp
from paddle.distributed.fleet.meta_parallel import PipelineDatasetPreprocessor as PipelineDatasetPreprocessor
from paddle.distributed.fleet.meta_parallel import PipelineParallel as PipelineParallel
ScheduleChunk: Any
class WeightGradStore:
    "A queue of postponed work on weights' gradients. No schedule here turns it on."
    cache: Any
    @classmethod
    def clear(cls) -> None: ...
    enabled: Any
    @classmethod
    def flush(cls) -> None: ...
    funcs_queue: Any
    @classmethod
    def pop(cls) -> None: ...
    @classmethod
    def put(cls, func: Callable[..., Any]) -> None: ...
from paddle.distributed import batch_isend_irecv as batch_isend_irecv
from paddle import framework as framework
logger: Any
paddle: Any
