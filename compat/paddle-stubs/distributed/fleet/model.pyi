# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import PipelineParallel as _PipelineParallel
from typing import Any
DualPipeVParallel: Any
from paddle.distributed.fleet.meta_parallel import NoPipelineParallel as NoPipelineParallel
from paddle.distributed import ParallelMode as ParallelMode
from paddle.distributed.fleet.meta_parallel import PipelineLayer as PipelineLayer
from paddle.distributed.fleet.meta_parallel import PipelineParallel as PipelineParallel
from paddle.distributed.fleet.meta_parallel import PipelineParallelWithInterleaveFthenB as PipelineParallelWithInterleaveFthenB
from paddle.distributed.fleet.meta_parallel import SegmentParallel as SegmentParallel
from paddle.distributed.fleet.meta_parallel import ShardingParallel as ShardingParallel
from paddle.distributed.fleet.meta_parallel import TensorParallel as TensorParallel
from paddle.distributed.fleet import distributed_model as distributed_model
from paddle.distributed import fleet as fleet
paddle: Any
PipelineParallelWithInterleave = _PipelineParallel
