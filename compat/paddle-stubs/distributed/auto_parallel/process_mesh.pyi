# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ProcessMesh as ProcessMesh
from paddle.base import core as core
from paddle.distributed import fleet as fleet
from paddle.distributed import is_initialized as is_initialized
paddle: Any
