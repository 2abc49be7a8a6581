# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import core as core
from paddle.distributed import fleet as fleet
has_parallelized_model: bool
from paddle.distributed import parallelize as parallelize
parallelize_model: Any
parallelize_optimizer: Any
