# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.optimizer import ASGD as ASGD
from paddle.optimizer import Optimizer as Optimizer
from paddle import _C_ops as _C_ops
from paddle.base import framework as framework
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import no_grad as no_grad
paddle: Any
from paddle import pir as pir
from paddle import to_tensor as to_tensor
in_dygraph_mode = in_dynamic_mode
