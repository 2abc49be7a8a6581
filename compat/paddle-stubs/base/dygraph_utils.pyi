# Written by `python -m tests.api.stubs`.
from typing import Any
_append_activation_in_dygraph: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.framework import dygraph_only as dygraph_only
