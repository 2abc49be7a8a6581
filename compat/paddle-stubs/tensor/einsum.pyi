# Written by `python -m tests.api.stubs`.
from paddle import sum
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle import einsum as einsum
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import matmul as matmul
from paddle import multiply as multiply
from paddle import reshape as reshape
from paddle import squeeze as squeeze
from paddle import transpose as transpose
from paddle import unsqueeze as unsqueeze
paddle_sum = sum
