# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.framework import dygraph_only as dygraph_only
from paddle.distributed import fleet as fleet
logger: Any
paddle: Any
save: Any
save_for_auto_inference: Any
dist = distributed
