# Written by `python -m tests.api.stubs`.
from paddle import _C_ops as _C_ops
from paddle.incubate.nn.functional import embedding_grad_add_to_ as embedding_grad_add_to_
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
