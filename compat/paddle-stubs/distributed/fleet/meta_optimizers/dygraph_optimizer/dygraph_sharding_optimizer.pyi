# Written by `python -m tests.api.stubs`.
from paddle.base.dygraph import base
from paddle.distributed.fleet.meta_optimizers.dygraph_optimizer import DygraphShardingOptimizer as _DygraphShardingOptimizer
from paddle.distributed.fleet.utils import timer_helper
from paddle.nn import Parameter
from typing import Any
from typing import overload
from paddle.distributed.fleet.meta_optimizers.dygraph_optimizer import DygraphShardingOptimizer as DygraphShardingOptimizer
class DygraphShardingOptimizerV2(_DygraphShardingOptimizer):
    'Cuts the parameters.'
    def __init__(self, optimizer: Any, hcg: Any) -> None: ...
    pp_overlap: Any
    def state_dict(self) -> dict[str, Any]: 'Trainers take each entry for a slot, so this one does not say which rank it is from.'
from paddle.distributed import ReduceOp as ReduceOp
SHARDING_PAD_NON_ZERO_ERROR: str
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.framework.recall_error import check_naninf as check_naninf
from paddle.distributed import fleet as fleet
from paddle import framework as framework
logger: Any
paddle: Any
EagerParamBase = Parameter
imperative_base = base
timer = timer_helper
