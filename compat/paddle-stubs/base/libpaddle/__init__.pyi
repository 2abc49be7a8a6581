# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle.base.core import GlobalVarGetterSetterRegistry as _GlobalVarGetterSetterRegistry
from paddle.base.core import default_cuda_generator as _default_cuda_generator
from paddle.cuda import Event
from paddle.cuda import Stream
from paddle.device import is_compiled_with_xpu as _is_compiled_with_xpu
from paddle.inference import Config
from paddle.inference import DataType as _DataType
from paddle.inference import PlaceType
from paddle.inference import Predictor
from paddle.inference import Tensor as _Tensor
from paddle.utils.dlpack import DenseTensor as _DenseTensor
from typing import Any
from . import pir as pir
from paddle.base.core import AmpLevel as AmpLevel
from paddle import CPUPlace as CPUPlace
from paddle import CUDAPinnedPlace as CUDAPinnedPlace
from paddle import CUDAPlace as CUDAPlace
from paddle import CustomPlace as CustomPlace
from paddle.utils.dlpack import DenseTensor as DenseTensor
EagerReducer: Any
from paddle.base.core import Generator as Generator
from paddle.base.core import GlobalVarGetterSetterRegistry as GlobalVarGetterSetterRegistry
Graph: Any
IPUPlace: Any
from paddle.distributed import Partial as Partial
from paddle.device import Place as Place
from paddle.distributed import Placement as Placement
from paddle.inference import PredictorPool as PredictorPool
from paddle.distributed import ReduceType as ReduceType
from paddle.distributed import Replicate as Replicate
from paddle.static import Scope as Scope
from paddle.distributed import Shard as Shard
from paddle import Size as Size
from paddle.profiler import TracerEventType as TracerEventType
from paddle.common_ops_import import VarDesc as VarDesc
XPUEvent: Any
XPUPinnedPlace: Any
XPUPlace: Any
XPUStream: Any
from paddle.inference import XpuConfig as XpuConfig
_get_amp_attrs: Any
_has_grad: Any
_set_has_grad: Any
from paddle.inference import create_predictor as create_predictor
from paddle.base.core import default_cpu_generator as default_cpu_generator
from paddle.base.core import default_cuda_generator as default_cuda_generator
from paddle.base.core import device_memory_stat_current_value as device_memory_stat_current_value
from paddle.base.core import device_memory_stat_peak_value as device_memory_stat_peak_value
eager_assign_group_by_size: Any
from paddle.base.core import frombuffer as frombuffer
from paddle.base.core import get_custom_device_count as get_custom_device_count
from paddle.inference import get_num_bytes_of_data_type as get_num_bytes_of_data_type
from paddle.inference import get_trt_compile_version as get_trt_compile_version
from paddle.inference import get_trt_runtime_version as get_trt_runtime_version
from paddle.inference import get_version as get_version
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.device import is_compiled_with_xpu as is_compiled_with_xpu
from paddle.base.core import set_nan_inf_debug_path as set_nan_inf_debug_path
from paddle.base.core import size_of_dtype as size_of_dtype
AnalysisConfig = Config
CUDAEvent = Event
CUDAStream = Stream
CustomDeviceEvent = Event
CustomDeviceStream = Stream
DataType = dtype
LoDTensor = _DenseTensor
PaddleDType = _DataType
PaddleInferPredictor = Predictor
PaddleInferTensor = _Tensor
PaddlePlace = PlaceType
Tensor = _DenseTensor
default_custom_device_generator = _default_cuda_generator
default_xpu_generator = _default_cuda_generator
globals = _GlobalVarGetterSetterRegistry
is_compiled_with_cinn = _is_compiled_with_xpu
