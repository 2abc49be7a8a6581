# Written by `python -m tests.api.stubs`.
from typing import Any
_get_global_group: Any
from paddle.base import data_feeder as data_feeder
from paddle import framework as framework
from paddle.distributed.communication.stream import send as send
