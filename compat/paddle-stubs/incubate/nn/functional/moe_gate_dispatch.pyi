# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.incubate.nn.functional import moe_gate_dispatch as moe_gate_dispatch
paddle: Any
