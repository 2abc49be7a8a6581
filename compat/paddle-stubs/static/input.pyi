# Written by `python -m tests.api.stubs`.
from paddle import dtype
from typing import Any
from paddle.static import InputSpec as InputSpec
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle.nn.clip import check_type as check_type
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.static import data as data
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.static import setitem as setitem
from paddle.base.framework import static_only as static_only
DataType = dtype
