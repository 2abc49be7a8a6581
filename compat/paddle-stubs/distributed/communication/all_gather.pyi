# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import all_gather as all_gather
from paddle.distributed import all_gather_object as all_gather_object
from paddle import framework as framework
paddle: Any
from paddle.distributed.communication import stream as stream
