# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import core as core
get_all_worker_infos: Any
get_current_worker_info: Any
get_worker_info: Any
init_rpc: Any
rpc_async: Any
rpc_sync: Any
shutdown: Any
