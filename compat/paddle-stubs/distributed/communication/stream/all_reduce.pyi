# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ReduceOp as ReduceOp
from paddle import _C_ops as _C_ops
_get_global_group: Any
_get_reduce_op: Any
from paddle.distributed.communication.stream import all_reduce as all_reduce
from paddle.base import data_feeder as data_feeder
from paddle import framework as framework
from paddle.framework import in_pir_mode as in_pir_mode
