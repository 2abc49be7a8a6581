# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_optimizers import ShardingOptimizer
from typing import Any
from typing import overload
from . import dygraph_sharding_optimizer as dygraph_sharding_optimizer
from . import hybrid_parallel_gradscaler as hybrid_parallel_gradscaler
from . import hybrid_parallel_optimizer as hybrid_parallel_optimizer
class DygraphShardingOptimizer(ShardingOptimizer):
    "Divides the optimizer's state along the topology's sharding axis, by whole parameters."
    def __init__(self, optimizer: Any, hcg: Any) -> None: ...
from paddle.distributed.fleet.meta_optimizers import HybridParallelGradScaler as HybridParallelGradScaler
from paddle.distributed.fleet.meta_optimizers import HybridParallelOptimizer as HybridParallelOptimizer
