# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.checkpoint import LocalTensorIndex as LocalTensorIndex
from paddle.distributed.checkpoint import Metadata as Metadata
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.distributed.checkpoint import dedup_key_in_dict as dedup_key_in_dict
from paddle.distributed.checkpoint import flatten_state_dict as flatten_state_dict
from paddle.distributed import is_initialized as is_initialized
logger: Any
from paddle.distributed.checkpoint import merge_state_dict_metadata as merge_state_dict_metadata
paddle: Any
from paddle.distributed import save_state_dict as save_state_dict
