# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.checkpoint import LocalTensorIndex as LocalTensorIndex
from paddle.distributed.checkpoint import LocalTensorMetadata as LocalTensorMetadata
from paddle.distributed.checkpoint import Metadata as Metadata
from paddle.distributed import ShardedWeight as ShardedWeight
_load_state_dict: Any
from paddle.distributed.checkpoint import flatten_state_dict as flatten_state_dict
get_rank_to_read_files: Any
from paddle.distributed import is_initialized as is_initialized
from paddle.distributed import load_merged_state_dict as load_merged_state_dict
from paddle.distributed import load_state_dict as load_state_dict
logger: Any
from paddle.distributed.checkpoint import make_replicated_sharded_weight as make_replicated_sharded_weight
from paddle.distributed.checkpoint import merge_state_dict_metadata as merge_state_dict_metadata
paddle: Any
