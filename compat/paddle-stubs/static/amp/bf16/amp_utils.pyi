# Written by `python -m tests.api.stubs`.
from paddle.static.amp import fp16_guard
from typing import Any
from paddle.static.amp import AutoMixedPrecisionListsBF16 as AutoMixedPrecisionListsBF16
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.static import global_scope as global_scope
paddle: Any
bf16_guard = fp16_guard
