# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import Group as Group
_c_concat: Any
_c_identity: Any
_c_lookup_table: Any
_c_softmax_with_cross_entropy: Any
_c_split: Any
_get_default_group: Any
_get_global_group: Any
_mp_allreduce: Any
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.distributed import is_available as is_available
from paddle.distributed import is_initialized as is_initialized
from paddle.distributed import new_group as new_group
paddle: Any
from paddle.distributed import restart_process_group as restart_process_group
from paddle.distributed import shutdown_process_group as shutdown_process_group
from paddle.distributed import split as split
