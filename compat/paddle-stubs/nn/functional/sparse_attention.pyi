# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
paddle: Any
from paddle.nn.functional import sparse_attention as sparse_attention
