# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet import CommunicateTopology as CommunicateTopology
EPHybridCommunicateGroup: Any
from paddle.distributed.fleet import HybridCommunicateGroup as HybridCommunicateGroup
from paddle.distributed import ParallelMode as ParallelMode
_HYBRID_PARALLEL_GROUP: Any
create_nccl_config: Any
logger: Any
paddle: Any
