# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.utils import timer_helper
from typing import Any
from typing import overload
from paddle.nn import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle.distributed.fleet.meta_optimizers.dygraph_optimizer import DygraphShardingOptimizer as DygraphShardingOptimizer
from paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer import DygraphShardingOptimizerV2 as DygraphShardingOptimizerV2
def HybridParallelClipGrad(clip: Any, hcg: Any, split_norm_comm: bool = False, timers: Any = None) -> Any: '`clip`, by the norm over all model-parallel, pipeline and sharding ranks.'
from paddle.distributed.fleet.meta_optimizers import HybridParallelOptimizer as HybridParallelOptimizer
from paddle.distributed.fleet.utils.mix_precision_utils import MixPrecisionOptimizer as MixPrecisionOptimizer
from paddle.distributed import ParallelMode as ParallelMode
from paddle.nn import clip as clip
from paddle.base import core as core
from paddle.distributed import fleet as fleet
from paddle import framework as framework
from paddle.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients as fused_allreduce_gradients
logger: Any
from paddle import no_grad as no_grad
from paddle.distributed.fleet.utils.hybrid_parallel_util import obtain_optimizer_parameters_list as obtain_optimizer_parameters_list
paddle: Any
from paddle.distributed.fleet.utils.hybrid_parallel_util import unwrap_optimizer as unwrap_optimizer
timer = timer_helper
