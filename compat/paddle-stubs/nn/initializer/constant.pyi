# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.nn.initializer import Constant as Constant
from paddle.nn.initializer import ConstantInitializer as ConstantInitializer
from paddle.nn.initializer import Initializer as Initializer
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
in_dygraph_mode = in_dynamic_mode
