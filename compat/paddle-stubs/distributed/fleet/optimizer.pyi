# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet.meta_optimizers import HybridParallelOptimizer as HybridParallelOptimizer
from paddle.distributed.fleet import distributed_optimizer as distributed_optimizer
from paddle.distributed import fleet as fleet
from paddle import in_dynamic_mode as in_dynamic_mode
logger: Any
