# Written by `python -m tests.api.stubs`.
from paddle import _C_ops as _C_ops
from paddle.utils import convert_to_list as convert_to_list
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.sparse.nn.functional import max_pool3d as max_pool3d
