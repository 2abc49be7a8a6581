# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import BatchNorm as BatchNorm
from paddle.nn import BatchNorm1D as BatchNorm1D
from paddle.nn import BatchNorm2D as BatchNorm2D
from paddle.nn import BatchNorm3D as BatchNorm3D
from paddle.nn.initializer import Constant as Constant
from paddle.nn import GroupNorm as GroupNorm
from paddle.nn import InstanceNorm1D as InstanceNorm1D
from paddle.nn import InstanceNorm2D as InstanceNorm2D
from paddle.nn import InstanceNorm3D as InstanceNorm3D
from paddle.nn import Layer as Layer
from paddle.nn import LayerNorm as LayerNorm
from paddle.nn import LocalResponseNorm as LocalResponseNorm
from paddle.nn.initializer import Normal as Normal
from paddle import ParamAttr as ParamAttr
from paddle.nn import SpectralNorm as SpectralNorm
from paddle.nn import SyncBatchNorm as SyncBatchNorm
_BatchNormBase: Any
from paddle import _C_ops as _C_ops
_InstanceNormBase: Any
_global_flags: Any
from paddle.nn.functional import batch_norm as batch_norm
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import dygraph_utils as dygraph_utils
from paddle.device import get_all_custom_device_type as get_all_custom_device_type
from paddle import get_default_dtype as get_default_dtype
from paddle import group_norm as group_norm
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.nn.functional import instance_norm as instance_norm
from paddle import layer_norm as layer_norm
from paddle import no_grad as no_grad
from paddle import pir_utils as pir_utils
F = functional
