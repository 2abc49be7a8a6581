# Written by `python -m tests.api.stubs`.
from paddle.distributed.fsdp import fully_shard as fully_shard
