# Written by `python -m tests.api.stubs`.
from paddle.base.dygraph import base
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.incubate import ModelAverage as ModelAverage
from paddle.optimizer import Optimizer as Optimizer
from paddle import _C_ops as _C_ops
from paddle.base import framework as framework
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
imperative_base = base
