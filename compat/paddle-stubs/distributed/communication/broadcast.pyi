# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed import broadcast as broadcast
from paddle.distributed import broadcast_object_list as broadcast_object_list
from paddle import framework as framework
paddle: Any
from paddle.distributed.communication import stream as stream
dist = distributed
