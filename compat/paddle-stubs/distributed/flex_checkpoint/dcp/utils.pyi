# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.checkpoint import LocalTensorIndex as LocalTensorIndex
from paddle.distributed.checkpoint import LocalTensorMetadata as LocalTensorMetadata
from paddle.distributed.checkpoint import Metadata as Metadata
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.distributed.checkpoint import flatten_state_dict as flatten_state_dict
logger: Any
from paddle.distributed.checkpoint import merge_state_dict_metadata as merge_state_dict_metadata
paddle: Any
from paddle.distributed.checkpoint import unflatten_state_dict as unflatten_state_dict
