# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _typing as _typing
from paddle.tensor import array_length as array_length
from paddle.tensor import array_read as array_read
from paddle.tensor import array_write as array_write
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.tensor import create_array as create_array
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
