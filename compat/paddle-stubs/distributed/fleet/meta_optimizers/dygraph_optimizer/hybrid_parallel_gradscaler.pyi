# Written by `python -m tests.api.stubs`.
from paddle import autograd
from typing import Any
from paddle.distributed.fleet.meta_optimizers import HybridParallelGradScaler as HybridParallelGradScaler
from paddle.distributed import ParallelMode as ParallelMode
from paddle import _legacy_C_ops as _legacy_C_ops
paddle: Any
imperative_base = autograd
