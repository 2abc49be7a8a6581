# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.nn.functional import affine_grid as affine_grid
from paddle.nn.functional import channel_shuffle as channel_shuffle
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.device import get_cudnn_version as get_cudnn_version
from paddle.nn.functional import grid_sample as grid_sample
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
paddle: Any
from paddle.nn.functional import pixel_shuffle as pixel_shuffle
from paddle.nn.functional import pixel_unshuffle as pixel_unshuffle
