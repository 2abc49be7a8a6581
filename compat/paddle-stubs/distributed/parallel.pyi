# Written by `python -m tests.api.stubs`.
from paddle.base.dygraph import base
from typing import Any
from paddle import DataParallel as DataParallel
from paddle.distributed import Group as Group
from paddle.nn import Layer as Layer
from paddle.distributed import ParallelEnv as ParallelEnv
_get_global_group: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.base import core as core
from paddle.utils import deprecated as deprecated
from paddle import framework as framework
from paddle.distributed import get_rank as get_rank
from paddle.distributed import get_world_size as get_world_size
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.distributed import init_parallel_env as init_parallel_env
from paddle.distributed import is_initialized as is_initialized
paddle: Any
from paddle.distributed import parallel_helper as parallel_helper
from paddle.distributed.fleet.utils.hybrid_parallel_util import sync_params_buffers as sync_params_buffers
imperative_base = base
