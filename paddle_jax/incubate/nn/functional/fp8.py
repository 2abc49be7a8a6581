"""Paddle's block-scaled float8 kernels for Hopper GPUs. They import, and raise when called."""

from typing import Any

from ...._unsupported import unsupported


def _kernel(name: str) -> Any:
    return unsupported(
        f"paddle.incubate.nn.functional.{name}", "Turn the model's fp8 option off, and use bfloat16."
    )


fp8_gemm_blockwise = _kernel("fp8_gemm_blockwise")
fp8_quant_blockwise = _kernel("fp8_quant_blockwise")
fused_act_dequant = _kernel("fused_act_dequant")
fused_stack_transpose_quant = _kernel("fused_stack_transpose_quant")
fused_swiglu_weighted_bwd = _kernel("fused_swiglu_weighted_bwd")
fused_transpose_split_quant = _kernel("fused_transpose_split_quant")
fused_transpose_wlch_split_quant = _kernel("fused_transpose_wlch_split_quant")
fused_weighted_swiglu_act_quant = _kernel("fused_weighted_swiglu_act_quant")
moe_gate_dispatch_and_quant = _kernel("moe_gate_dispatch_and_quant")

__all__ = [name for name in dir() if name.startswith(("fp8_", "fused_", "moe_"))]
