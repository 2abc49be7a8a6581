# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle.nn.functional import pairwise_distance as pairwise_distance
from paddle import pdist as pdist
