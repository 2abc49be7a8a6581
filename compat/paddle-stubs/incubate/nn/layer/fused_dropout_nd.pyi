# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.incubate.nn import FusedDropout as FusedDropout
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
