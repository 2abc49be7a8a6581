# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet import DistributedStrategy as DistributedStrategy
_global_flags: Any
logger: Any
paddle: Any
