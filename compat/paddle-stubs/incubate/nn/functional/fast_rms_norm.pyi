# Written by `python -m tests.api.stubs`.
from paddle import _C_ops as _C_ops
from paddle.incubate.nn.functional import fast_rms_norm as fast_rms_norm
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
