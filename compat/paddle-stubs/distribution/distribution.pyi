# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Distribution as Distribution
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
