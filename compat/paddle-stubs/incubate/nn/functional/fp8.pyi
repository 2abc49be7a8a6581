# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import Tensor as Tensor
from paddle import _C_ops as _C_ops
fp8_gemm_blockwise: Any
fp8_quant_blockwise: Any
fused_act_dequant: Any
fused_stack_transpose_quant: Any
fused_swiglu_weighted_bwd: Any
fused_transpose_split_quant: Any
fused_transpose_wlch_split_quant: Any
fused_weighted_swiglu_act_quant: Any
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
moe_gate_dispatch_and_quant: Any
paddle: Any
