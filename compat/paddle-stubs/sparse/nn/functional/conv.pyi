# Written by `python -m tests.api.stubs`.
from paddle.sparse.nn.functional import subm_conv2d as _subm_conv2d
from paddle.sparse.nn.functional import subm_conv3d as _subm_conv3d
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
_update_padding_nd: Any
from paddle.sparse import add as add
from paddle.sparse.nn.functional import conv2d as conv2d
from paddle.sparse.nn.functional import conv3d as conv3d
from paddle.utils import convert_to_list as convert_to_list
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.sparse.nn.functional import subm_conv2d as subm_conv2d
from paddle.sparse.nn.functional import subm_conv3d as subm_conv3d
subm_conv2d_igemm = _subm_conv2d
subm_conv3d_igemm = _subm_conv3d
