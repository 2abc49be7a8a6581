# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.attention import SDPBackend as SDPBackend
from paddle import _C_ops as _C_ops
paddle: Any
from paddle.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
