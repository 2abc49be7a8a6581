# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed import P2POp as P2POp
_coalescing_manager: Any
_get_global_group: Any
from paddle.distributed import batch_isend_irecv as batch_isend_irecv
from paddle import framework as framework
dist = distributed
