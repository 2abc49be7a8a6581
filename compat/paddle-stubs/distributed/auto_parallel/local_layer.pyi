# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.nn import Layer as Layer
from paddle.distributed import LocalLayer as LocalLayer
paddle: Any
dist = distributed
