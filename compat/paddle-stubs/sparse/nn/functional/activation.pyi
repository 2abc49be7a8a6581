# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.sparse.nn.functional import leaky_relu as leaky_relu
from paddle.sparse.nn.functional import relu as relu
from paddle.sparse.nn.functional import relu6 as relu6
from paddle.sparse.nn.functional import softmax as softmax
