# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.incubate.nn.functional import fused_dropout_add as fused_dropout_add
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
