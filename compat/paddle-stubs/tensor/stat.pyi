# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle import cast as cast
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import mean as mean
from paddle import median as median
from paddle import nanmedian as nanmedian
from paddle import nanquantile as nanquantile
from paddle import numel as numel
paddle: Any
from paddle import quantile as quantile
from paddle import std as std
from paddle import var as var
