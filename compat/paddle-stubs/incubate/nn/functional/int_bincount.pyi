# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.incubate.nn.functional import int_bincount as int_bincount
paddle: Any
