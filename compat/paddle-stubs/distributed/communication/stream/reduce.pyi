# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ReduceOp as ReduceOp
_get_global_group: Any
_get_reduce_op: Any
from paddle.base import data_feeder as data_feeder
from paddle import framework as framework
from paddle.distributed.communication.stream import reduce as reduce
