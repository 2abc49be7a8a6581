# Written by `python -m tests.api.stubs`.
from paddle import _C_ops as _C_ops
from paddle.incubate.nn.functional import cross_entropy_with_softmax_bwd_w_downcast as cross_entropy_with_softmax_bwd_w_downcast
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
