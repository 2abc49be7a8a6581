# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle import in_dynamic_mode
from paddle.base.dygraph import base
from paddle.static import Variable as _Variable
from typing import Any
from paddle.optimizer import Adam as Adam
from paddle.optimizer import Optimizer as Optimizer
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle import pir as pir
DataType = dtype
Value = _Variable
imperative_base = base
in_dygraph_mode = in_dynamic_mode
