# Written by `python -m tests.api.stubs`.
from paddle.distributed import Strategy as Strategy
