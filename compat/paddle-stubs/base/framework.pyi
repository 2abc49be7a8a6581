# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle import in_dynamic_mode
from paddle.device import is_compiled_with_xpu
from paddle.nn import Parameter as _Parameter
from typing import Any
from typing import overload
from paddle.framework import Block as Block
IrGraph: Any
from paddle.nn import Parameter as Parameter
from paddle.static import Program as Program
from paddle.static import Variable as Variable
_create_tensor: Any
_current_expected_place: Any
_current_expected_place_: Any
_dygraph_place_guard: Any
_dygraph_tracer: Any
_global_flags: Any
_stride_in_no_check_dy2st_diff: Any
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.static import cpu_places as cpu_places
from paddle.static import cuda_places as cuda_places
from paddle.static import default_main_program as default_main_program
from paddle.static import default_startup_program as default_startup_program
from paddle.static import device_guard as device_guard
from paddle import disable_signal_handler as disable_signal_handler
from paddle.framework import dygraph_only as dygraph_only
from paddle import get_flags as get_flags
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
ipu_shard_guard: Any
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_distribute as is_compiled_with_distribute
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.static import name_scope as name_scope
def non_static_only(function: Any) -> Any: ...
paddle: Any
from paddle import pir as pir
from paddle.static import program_guard as program_guard
from paddle.utils import require_version as require_version
from paddle import set_flags as set_flags
set_ipu_shard: Any
def static_only(function: Any) -> Any: ...
from paddle.base import unique_name as unique_name
from paddle.framework import use_pir_api as use_pir_api
xpu_places: Any
DataType = dtype
EagerParamBase = _Parameter
in_dygraph_mode = in_dynamic_mode
is_compiled_with_cinn = is_compiled_with_xpu
