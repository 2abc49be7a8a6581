# Written by `python -m tests.api.stubs`.
from paddle.base import core as core
from paddle.device import get_device as get_device
from paddle import set_flags as set_flags
from paddle.distributed import spawn as spawn
