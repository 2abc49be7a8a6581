# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.initializer import Assign as Assign
from paddle.fft import LayerHelper as LayerHelper
from paddle import ParamAttr as ParamAttr
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
nce: Any
from paddle.base.framework import static_only as static_only
