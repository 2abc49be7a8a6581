# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed import Group as Group
_get_global_group: Any
from paddle.distributed import barrier as barrier
from paddle.distributed import destroy_process_group as destroy_process_group
from paddle import framework as framework
from paddle.distributed import get_backend as get_backend
from paddle.distributed import get_group as get_group
from paddle.distributed import is_initialized as is_initialized
paddle: Any
from paddle.distributed import wait as wait
dist = distributed
