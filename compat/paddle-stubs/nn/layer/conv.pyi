# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.nn import functional
from typing import Any
from paddle.nn import Conv1D as Conv1D
from paddle.nn import Conv1DTranspose as Conv1DTranspose
from paddle.nn import Conv2D as Conv2D
from paddle.nn import Conv2DTranspose as Conv2DTranspose
from paddle.nn import Conv3D as Conv3D
from paddle.nn import Conv3DTranspose as Conv3DTranspose
from paddle.nn import Layer as Layer
from paddle.nn.initializer import Normal as Normal
from paddle import Tensor as Tensor
_ConvNd: Any
_update_padding_nd: Any
from paddle.utils import convert_to_list as convert_to_list
from paddle.device import get_cudnn_version as get_cudnn_version
from paddle import get_flags as get_flags
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
paddle: Any
F = functional
in_dygraph_mode = in_dynamic_mode
