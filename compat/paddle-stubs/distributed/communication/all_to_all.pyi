# Written by `python -m tests.api.stubs`.
from paddle.distributed import alltoall as alltoall
from paddle.distributed import alltoall_single as alltoall_single
from paddle.distributed.communication import stream as stream
