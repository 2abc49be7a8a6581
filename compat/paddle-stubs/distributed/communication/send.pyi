# Written by `python -m tests.api.stubs`.
from typing import Any
_get_global_group: Any
from paddle.distributed import isend as isend
paddle: Any
from paddle.distributed import send as send
from paddle.distributed import send_object_list as send_object_list
from paddle.distributed.communication import stream as stream
