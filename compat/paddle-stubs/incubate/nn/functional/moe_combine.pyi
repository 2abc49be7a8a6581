# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.incubate.nn.functional import moe_combine as moe_combine
