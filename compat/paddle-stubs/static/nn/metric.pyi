# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.nn.initializer import ConstantInitializer as ConstantInitializer
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_create_tensor: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.static import accuracy as accuracy
from paddle.static import auc as auc
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.static import ctr_metric_bundle as ctr_metric_bundle
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
in_dygraph_mode = in_dynamic_mode
