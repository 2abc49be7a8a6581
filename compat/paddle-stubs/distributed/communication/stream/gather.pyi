# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
_get_global_group: Any
from paddle import framework as framework
from paddle.distributed.communication.stream import gather as gather
paddle: Any
dist = distributed
