# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet.meta_parallel import MetaParallelBase as MetaParallelBase
from paddle.distributed.fleet.meta_parallel import SegmentParallel as SegmentParallel
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_dp_parameters as broadcast_dp_parameters
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_sep_parameters as broadcast_sep_parameters
from paddle.distributed.fleet.utils.hybrid_parallel_util import broadcast_sharding_parameters as broadcast_sharding_parameters
logger: Any
