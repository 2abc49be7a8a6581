# Written by `python -m tests.api.stubs`.
from paddle import framework as framework
from paddle.distributed import gather as gather
from paddle.distributed.communication import stream as stream
