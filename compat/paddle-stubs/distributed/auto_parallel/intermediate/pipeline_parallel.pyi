# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle.distributed import SplitPoint as SplitPoint
from paddle.distributed import fleet as fleet
dist = distributed
