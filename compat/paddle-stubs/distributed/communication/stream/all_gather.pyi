# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
_get_global_group: Any
from paddle.distributed.communication.stream import all_gather as all_gather
from paddle.base import data_feeder as data_feeder
from paddle import framework as framework
paddle: Any
dist = distributed
