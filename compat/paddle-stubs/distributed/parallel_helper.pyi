# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import Parameter as Parameter
_is_parallel_ctx_initialized: Any
