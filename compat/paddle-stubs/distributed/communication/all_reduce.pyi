# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ReduceOp as ReduceOp
from paddle.distributed import all_reduce as all_reduce
paddle: Any
from paddle.distributed.communication import stream as stream
