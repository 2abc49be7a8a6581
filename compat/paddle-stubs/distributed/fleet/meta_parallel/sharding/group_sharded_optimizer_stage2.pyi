# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.nn import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle.distributed.sharding.group_sharded import GroupShardedOptimizerStage2 as GroupShardedOptimizerStage2
from paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer import HybridParallelClipGrad as HybridParallelClipGrad
from paddle.optimizer import Optimizer as Optimizer
from paddle.distributed import ParallelMode as ParallelMode
from paddle.distributed import ShardedWeight as ShardedWeight
_get_global_group: Any
from paddle.base import core as core
from paddle.distributed.checkpoint import create_sharded_weight_with_new_local as create_sharded_weight_with_new_local
from paddle.distributed import fleet as fleet
from paddle.distributed import new_group as new_group
paddle: Any
dist = distributed
