# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle.nn import Parameter
from typing import Any
from paddle.nn import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle.distributed.sharding.group_sharded import GroupShardedStage3 as GroupShardedStage3
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.distributed import collective as collective
from paddle.base import core as core
from paddle.distributed.checkpoint import create_sharded_weight_with_new_local as create_sharded_weight_with_new_local
from paddle import framework as framework
from paddle import nn as nn
paddle: Any
EagerParamBase = Parameter
dist = distributed
