# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ReduceOp as ReduceOp
_get_reduce_op: Any
from paddle import framework as framework
paddle: Any
from paddle.distributed import reduce as reduce
from paddle.distributed.communication import stream as stream
