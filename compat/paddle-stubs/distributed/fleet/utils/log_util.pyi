# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from paddle.distributed.fleet import get_log_level_code as get_log_level_code
from paddle.distributed.fleet import get_log_level_name as get_log_level_name
def layer_to_str(base: str, *args: Any, **kwargs: Any) -> str: ...
logger: Any
paddle: Any
from paddle.distributed.fleet import set_log_level as set_log_level
