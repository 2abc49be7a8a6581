# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.nn.functional import embedding as embedding
from paddle.nn.functional import embedding_renorm_ as embedding_renorm_
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.nn.functional import one_hot as one_hot
paddle: Any
