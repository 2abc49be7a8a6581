# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.amp import AmpScaler as AmpScaler
from paddle.amp import GradScaler as GradScaler
from paddle.amp import OptimizerState as OptimizerState
from paddle import _C_ops as _C_ops
_dygraph_tracer: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.amp.auto_cast import amp_global_state as amp_global_state
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.base import unique_name as unique_name
