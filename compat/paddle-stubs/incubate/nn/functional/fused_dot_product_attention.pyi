# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import Tensor as Tensor
from paddle import _C_ops as _C_ops
from paddle.incubate.nn.functional import fused_dot_product_attention as fused_dot_product_attention
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
