# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from typing import overload
from paddle.fft import LayerHelper as LayerHelper
from paddle import ParamAttr as ParamAttr
class VarDesc:
    ...
    VarType: Any
from paddle.static import Variable as Variable
_create_tensor: Any
_dygraph_tracer: Any
from paddle import base as base
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
def convert_dtype(dtype: Any) -> str: 'The name of a dtype; bfloat16 is "uint16", as in Paddle.'
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.static import device_guard as device_guard
from paddle.framework import dygraph_only as dygraph_only
from paddle.base import dygraph_utils as dygraph_utils
in_dygraph_mode = in_dynamic_mode
