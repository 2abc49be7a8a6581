# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
ContextParallel: Any
PrepareContextParallel: Any
paddle: Any
shard_seq_load_balance: Any
dist = distributed
