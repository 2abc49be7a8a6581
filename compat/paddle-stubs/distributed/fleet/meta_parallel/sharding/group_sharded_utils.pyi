# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet import distributed_scaler
from typing import Any
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.nn import clip as clip
from paddle.base import core as core
from paddle.framework import dygraph_only as dygraph_only
paddle: Any
GroupShardedScaler = distributed_scaler
