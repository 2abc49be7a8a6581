# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import Partial as Partial
from paddle.distributed import Replicate as Replicate
from paddle.distributed import Shard as Shard
paddle: Any
