# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.incubate.nn.functional import fused_rms_norm_ext as fused_rms_norm_ext
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
