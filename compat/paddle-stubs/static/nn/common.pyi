# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.nn.initializer import Constant as Constant
from paddle.static import ExponentialMovingAverage as ExponentialMovingAverage
from paddle.fft import LayerHelper as LayerHelper
from paddle.nn.initializer import Normal as Normal
from paddle import ParamAttr as ParamAttr
from paddle.static import Program as Program
from paddle.static import Variable as Variable
from paddle.static.nn import batch_norm as batch_norm
from paddle.static.nn import bilinear_tensor_product as bilinear_tensor_product
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.static.nn import conv2d as conv2d
from paddle.static.nn import conv2d_transpose as conv2d_transpose
from paddle.static.nn import conv3d as conv3d
from paddle.static.nn import conv3d_transpose as conv3d_transpose
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.static.nn import deform_conv2d as deform_conv2d
from paddle.utils import deprecated as deprecated
from paddle.static.nn import embedding as embedding
from paddle.static.nn import fc as fc
from paddle.static.nn import group_norm as group_norm
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.static.nn import instance_norm as instance_norm
from paddle.static.nn import layer_norm as layer_norm
from paddle.static import name_scope as name_scope
paddle: Any
from paddle.static.nn import prelu as prelu
from paddle.static import program_guard as program_guard
from paddle.static import py_func as py_func
from paddle.static.nn import row_conv as row_conv
sparse_embedding: Any
from paddle.static.nn import spectral_norm as spectral_norm
from paddle.base.framework import static_only as static_only
from paddle.base import unique_name as unique_name
in_dygraph_mode = in_dynamic_mode
