# Written by `python -m tests.api.stubs`.
from paddle import autograd
from paddle import in_dynamic_mode
from typing import Any
from paddle.regularizer import L2Decay as L2Decay
from paddle.optimizer.lr import LRScheduler as LRScheduler
from paddle.optimizer.lr import LambdaDecay as LambdaDecay
from paddle.fft import LayerHelper as LayerHelper
from paddle.optimizer import Optimizer as Optimizer
from paddle.nn import Parameter as Parameter
from paddle.static import Variable as Variable
from paddle.regularizer import WeightDecayRegularizer as WeightDecayRegularizer
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle.static import append_backward as append_backward
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.static import device_guard as device_guard
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.static import name_scope as name_scope
paddle: Any
from paddle.base import unique_name as unique_name
imperative_base = autograd
in_dygraph_mode = in_dynamic_mode
