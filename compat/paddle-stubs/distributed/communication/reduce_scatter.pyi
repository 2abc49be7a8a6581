# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ReduceOp as ReduceOp
paddle: Any
from paddle.distributed import reduce_scatter as reduce_scatter
from paddle.distributed.communication import stream as stream
