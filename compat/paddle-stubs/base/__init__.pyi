# Written by `python -m tests.api.stubs`.
from paddle import disable_static
from paddle import enable_static
from paddle import in_dynamic_mode
from paddle.device import is_compiled_with_xpu
from paddle.utils.dlpack import DenseTensor as _DenseTensor
from typing import Any
from . import backward as backward
from . import compiler as compiler
from . import core as core
from . import data_feeder as data_feeder
from . import dygraph as dygraph
from . import dygraph_utils as dygraph_utils
from . import executor as executor
from . import framework as framework
from . import initializer as initializer
from . import layer_helper as layer_helper
from . import libpaddle as libpaddle
from . import param_attr as param_attr
from . import unique_name as unique_name
from paddle.static import BuildStrategy as BuildStrategy
from paddle import CPUPlace as CPUPlace
from paddle import CUDAPinnedPlace as CUDAPinnedPlace
from paddle import CUDAPlace as CUDAPlace
from paddle.static import CompiledProgram as CompiledProgram
from paddle import CustomPlace as CustomPlace
from paddle.utils.dlpack import DenseTensor as DenseTensor
from paddle.static import Executor as Executor
IPUPlace: Any
IpuCompiledProgram: Any
IpuStrategy: Any
from paddle import ParamAttr as ParamAttr
from paddle.static import Program as Program
from paddle.static import Scope as Scope
from paddle.static import Variable as Variable
from paddle.static import WeightNormParamAttr as WeightNormParamAttr
XPUPinnedPlace: Any
XPUPlace: Any
from paddle.static import append_backward as append_backward
from paddle.static import cpu_places as cpu_places
from paddle.static import cuda_places as cuda_places
from paddle.static import default_main_program as default_main_program
from paddle.static import default_startup_program as default_startup_program
from paddle.static import device_guard as device_guard
from paddle import get_flags as get_flags
from paddle.static import global_scope as global_scope
from paddle.static import gradients as gradients
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
ipu_shard_guard: Any
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.static import name_scope as name_scope
from paddle.static import program_guard as program_guard
from paddle.utils import require_version as require_version
from paddle.static import scope_guard as scope_guard
from paddle import set_flags as set_flags
from paddle.nn.initializer import set_global_initializer as set_global_initializer
set_ipu_shard: Any
xpu_places: Any
Tensor = _DenseTensor
disable_dygraph = enable_static
disable_imperative = enable_static
enable_dygraph = disable_static
enable_imperative = disable_static
in_dygraph_mode = in_dynamic_mode
is_compiled_with_cinn = is_compiled_with_xpu
