# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.utils import deprecated as deprecated
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
sequence_conv: Any
sequence_expand: Any
sequence_first_step: Any
sequence_last_step: Any
sequence_pool: Any
sequence_softmax: Any
in_dygraph_mode = in_dynamic_mode
