# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.base import topology
from typing import Any
from paddle.distributed.fleet import DistributedStrategy as DistributedStrategy
from paddle.distributed.fleet import Fleet as Fleet
from paddle.distributed.fleet import PaddleCloudRoleMaker as PaddleCloudRoleMaker
_global_flags: Any
from paddle.base import compiler as compiler
from paddle import in_dynamic_mode as in_dynamic_mode
logger: Any
from paddle.distributed.fleet.meta_parallel import model_parallel_random_seed as model_parallel_random_seed
paddle: Any
from paddle.distributed.fleet import set_log_level as set_log_level
tp = topology
