# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet.meta_optimizers import ShardingOptimizer as ShardingOptimizer
from paddle.base import core as core
from paddle.static import create_global_var as create_global_var
from paddle.static import default_startup_program as default_startup_program
from paddle.static import device_guard as device_guard
logger: Any
paddle: Any
from paddle.utils import unique_name as unique_name
