# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle import assign as assign
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle import imag as imag
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import is_complex as is_complex
from paddle import is_floating_point as is_floating_point
from paddle import is_integer as is_integer
paddle: Any
from paddle import rank as rank
from paddle import real as real
from paddle import shape as shape
from paddle.framework import use_pir_api as use_pir_api
