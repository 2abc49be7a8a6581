# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle.optimizer import NAdam as NAdam
from paddle.optimizer import Optimizer as Optimizer
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import pir as pir
DataType = dtype
