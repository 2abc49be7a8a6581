# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ProcessMesh as ProcessMesh
from paddle.base import core as core
from paddle.distributed.auto_parallel import create_mesh as create_mesh
from paddle.distributed import get_mesh as get_mesh
paddle: Any
from paddle.distributed.auto_parallel import recompute as recompute
from paddle.distributed import set_mesh as set_mesh
shard_op: Any
from paddle.distributed import shard_tensor as shard_tensor
