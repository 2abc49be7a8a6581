# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle import framework as framework
paddle: Any
from paddle.distributed import scatter as scatter
from paddle.distributed import scatter_object_list as scatter_object_list
from paddle.distributed.communication import stream as stream
dist = distributed
