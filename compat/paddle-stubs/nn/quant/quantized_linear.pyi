# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from typing import Any
from typing import overload
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
_get_arch_info: Any
from paddle.nn.quant import apply_per_channel_scale as apply_per_channel_scale
def check_dtype(input_dtype: Any, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = '') -> None: ...
from paddle.cuda import get_device_capability as get_device_capability
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.nn.quant import llm_int8_linear as llm_int8_linear
paddle: Any
from paddle.nn.quant import weight_dequantize as weight_dequantize
from paddle.nn.quant import weight_only_linear as weight_only_linear
from paddle.nn.quant import weight_quantize as weight_quantize
