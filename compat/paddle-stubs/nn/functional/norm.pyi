# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode as _in_dynamic_mode
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.nn.functional import batch_norm as batch_norm
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle import group_norm as group_norm
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.nn.functional import instance_norm as instance_norm
from paddle import layer_norm as layer_norm
from paddle.nn.functional import local_response_norm as local_response_norm
from paddle.nn.functional import normalize as normalize
paddle: Any
from paddle.nn.functional import rms_norm as rms_norm
in_dygraph_mode = _in_dynamic_mode
