# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import PipelineParallel as _PipelineParallel
from paddle.distributed.fleet.utils import timer_helper
from typing import Any
from paddle.distributed.fleet.meta_optimizers import HybridParallelOptimizer as HybridParallelOptimizer
from paddle.distributed.fleet.meta_parallel import MetaParallelBase as MetaParallelBase
from paddle.distributed.fleet.meta_parallel import NoPipelineParallel as NoPipelineParallel
from paddle.distributed.fleet.meta_parallel import PipelineDatasetPreprocessor as PipelineDatasetPreprocessor
from paddle.distributed.fleet.meta_parallel import PipelineLayer as PipelineLayer
from paddle.distributed.fleet.meta_parallel import PipelineParallel as PipelineParallel
from paddle.distributed.fleet.meta_parallel import PipelineParallelWithInterleaveFthenB as PipelineParallelWithInterleaveFthenB
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_dp_parameters as broadcast_dp_parameters
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_mp_parameters as broadcast_mp_parameters
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_sep_parameters as broadcast_sep_parameters
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_sharding_parameters as broadcast_sharding_parameters
from paddle.distributed import fleet as fleet
from paddle import framework as framework
logger: Any
paddle: Any
PipelineParallelWithInterleave = _PipelineParallel
timer = timer_helper
