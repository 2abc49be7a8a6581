# Written by `python -m tests.api.stubs`.
from typing import Any
_get_global_group: Any
from paddle.distributed import irecv as irecv
paddle: Any
from paddle.distributed import recv as recv
from paddle.distributed import recv_object_list as recv_object_list
from paddle.distributed.communication import stream as stream
