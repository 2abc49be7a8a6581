# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed.sharding.group_sharded import GroupShardedStage3 as GroupShardedStage3
from paddle.framework import dygraph_only as dygraph_only
from paddle.distributed import fleet as fleet
logger: Any
paddle: Any
save_for_auto_inference: Any
dist = distributed
