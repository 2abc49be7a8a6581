# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import WorkerInfo as WorkerInfo
from paddle.base import core as core
from paddle.io import get_worker_info as get_worker_info
paddle: Any
