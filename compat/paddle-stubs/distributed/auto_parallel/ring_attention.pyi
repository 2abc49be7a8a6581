# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle.nn import functional
from typing import Any
from paddle import _C_ops as _C_ops
paddle: Any
shard_seq_load_balance: Any
F = functional
dist = distributed
