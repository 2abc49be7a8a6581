# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.incubate import softmax_mask_fuse_upper_triangle as softmax_mask_fuse_upper_triangle
