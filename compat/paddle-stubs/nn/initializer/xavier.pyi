# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.nn.initializer import Initializer as Initializer
from paddle.nn.initializer import XavierInitializer as XavierInitializer
from paddle.nn.initializer import XavierNormal as XavierNormal
from paddle.nn.initializer import XavierUniform as XavierUniform
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.base import unique_name as unique_name
in_dygraph_mode = in_dynamic_mode
