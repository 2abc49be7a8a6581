# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import Parameter as Parameter
from paddle.static import Variable as Variable
from paddle.base import core as core
from paddle.static import global_scope as global_scope
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.framework import is_persistable as is_persistable
paddle: Any
from paddle.base.framework import static_only as static_only
