# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle.nn.utils import remove_weight_norm as remove_weight_norm
from paddle.nn.utils import weight_norm as weight_norm
