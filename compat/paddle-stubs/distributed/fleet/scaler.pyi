# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ParallelMode as ParallelMode
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.base import core as core
from paddle.distributed.fleet import distributed_scaler as distributed_scaler
from paddle.distributed import fleet as fleet
paddle: Any
