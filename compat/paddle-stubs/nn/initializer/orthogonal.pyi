# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.initializer import Initializer as Initializer
from paddle.nn.initializer import Orthogonal as Orthogonal
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import framework as framework
from paddle import no_grad as no_grad
paddle: Any
from paddle import pir as pir
from paddle.utils import unique_name as unique_name
