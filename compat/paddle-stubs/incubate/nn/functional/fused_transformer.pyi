# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.incubate.nn.functional import fused_bias_dropout_residual_layer_norm as fused_bias_dropout_residual_layer_norm
from paddle.incubate.nn.functional import fused_feedforward as fused_feedforward
from paddle.incubate.nn.functional import fused_multi_head_attention as fused_multi_head_attention
fused_multi_transformer: Any
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
