# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.attention import SDPBackend as SDPBackend
_cur_sdpa_kernel_backends: Any
paddle: Any
from paddle.nn.attention import sdpa_kernel as sdpa_kernel
