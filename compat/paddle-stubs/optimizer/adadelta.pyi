# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.optimizer import Adadelta as Adadelta
from paddle.optimizer import Optimizer as Optimizer
from paddle import _C_ops as _C_ops
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import no_grad as no_grad
paddle: Any
