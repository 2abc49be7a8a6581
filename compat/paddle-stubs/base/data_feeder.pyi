# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.nn import Parameter
from paddle.static import Variable as _Variable
from typing import Any
from paddle.static import Variable as Variable
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle import check_shape as check_shape
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle import pir as pir
EagerParamBase = Parameter
Value = _Variable
in_dygraph_mode = in_dynamic_mode
