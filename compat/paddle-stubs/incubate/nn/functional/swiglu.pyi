# Written by `python -m tests.api.stubs`.
from paddle import _C_ops as _C_ops
from paddle.utils import deprecated as deprecated
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.nn.functional import swiglu as swiglu
