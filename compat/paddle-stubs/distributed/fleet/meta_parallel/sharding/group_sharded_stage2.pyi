# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed.sharding.group_sharded import GroupShardedOptimizerStage2 as GroupShardedOptimizerStage2
from paddle.distributed.sharding.group_sharded import GroupShardedStage2 as GroupShardedStage2
from paddle.distributed import collective as collective
from paddle.base import core as core
from paddle import nn as nn
paddle: Any
dist = distributed
