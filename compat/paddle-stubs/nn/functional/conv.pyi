# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_add_with_axis: Any
_conv_nd: Any
_global_flags: Any
from paddle import _legacy_C_ops as _legacy_C_ops
_update_padding_nd: Any
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle import conv1d as conv1d
from paddle.nn.functional import conv1d_transpose as conv1d_transpose
from paddle import conv2d as conv2d
from paddle.nn.functional import conv2d_transpose as conv2d_transpose
from paddle import conv3d as conv3d
from paddle.nn.functional import conv3d_transpose as conv3d_transpose
from paddle.utils import convert_to_list as convert_to_list
from paddle.device import get_all_custom_device_type as get_all_custom_device_type
from paddle.device import get_cudnn_version as get_cudnn_version
from paddle import get_flags as get_flags
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle import no_grad as no_grad
paddle: Any
from paddle import pir as pir
from paddle import reshape as reshape
from paddle import squeeze as squeeze
from paddle import unsqueeze as unsqueeze
