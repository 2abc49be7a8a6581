# Written by `python -m tests.api.stubs`.
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
from paddle.distributed.checkpoint import create_sharded_weight_with_new_local as create_sharded_weight_with_new_local
from paddle.distributed.checkpoint import make_replicated_sharded_weight as make_replicated_sharded_weight
from paddle.distributed import shard_weight as shard_weight
