# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.regularizer import L2Decay as L2Decay
from paddle.optimizer import Momentum as Momentum
from paddle.optimizer import Optimizer as Optimizer
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle import pir as pir
