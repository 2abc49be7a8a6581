# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import launch as launch
paddle: Any
