# Written by `python -m tests.api.stubs`.
from enum import Enum
from paddle import Tensor as _Tensor_
from paddle import dtype
from paddle._unnamed import GeneratorState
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
from typing import overload
class AmpLevel(Enum):
    ...
    O0 = ...
    O1 = ...
    O2 = ...
    O3 = ...
    OD = ...
from paddle import CPUPlace as CPUPlace
from paddle import CUDAPinnedPlace as CUDAPinnedPlace
from paddle import CUDAPlace as CUDAPlace
from paddle import CustomPlace as CustomPlace
from paddle.utils.dlpack import DenseTensor as DenseTensor
EagerReducer: Any
class Generator:
    'A seed and a count of the draws made from it.'
    _state: Any
    def __init__(self, seed: int = 0) -> None: ...
    def get_state(self) -> GeneratorState: ...
    def initial_seed(self) -> int: ...
    def manual_seed(self, seed: int) -> Generator: ...
    def random(self) -> int: ...
    def seed(self) -> int: 'Start from a seed that nobody chose, and return it.'
    def set_state(self, state: Any) -> None: ...
class GlobalVarGetterSetterRegistry:
    'The flags, as a mapping that can be written.'
    def __contains__(self, name: str) -> bool: ...
    def __getitem__(self, name: str) -> Any: ...
    def __setitem__(self, name: str, value: Any) -> None: ...
    def get(self, key: str, default: Any = None) -> Any: ...
    def get_default(self, key: str) -> Any: ...
    def is_public(self, name: str) -> bool: ...
    def keys(self) -> set[str]: ...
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
_set_prim_all_enabled: Any
_set_prim_backward_enabled: Any
_set_prim_forward_enabled: Any
from paddle.inference import create_predictor as create_predictor
def default_cpu_generator() -> Generator: ...
def default_cuda_generator(device_id: int = 0) -> Generator: 'One random stream serves every device.'
def device_memory_stat_current_value(statistic: str, device_id: int) -> int: ...
def device_memory_stat_peak_value(statistic: str, device_id: int) -> int: ...
eager_assign_group_by_size: Any
def frombuffer(buffer: Any, dtype: Any, count: int = -1, offset: int = 0) -> _Tensor_: 'A tensor that lies in a buffer of bytes.'
def get_custom_device_count(device_type: str = '') -> int: "Paddle's plug-in devices and XPUs never appear here."
from paddle.inference import get_num_bytes_of_data_type as get_num_bytes_of_data_type
from paddle.inference import get_trt_compile_version as get_trt_compile_version
from paddle.inference import get_trt_runtime_version as get_trt_runtime_version
from paddle.inference import get_version as get_version
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.device import is_compiled_with_xpu as is_compiled_with_xpu
from paddle.base import libpaddle as libpaddle
from paddle.base.libpaddle import pir as pir
def set_nan_inf_debug_path(path: Any) -> None: ...
def set_prim_eager_enabled(enabled: bool) -> None: 'Paddle needs this for higher derivatives. Every op here has them, so it changes nothing.'
def size_of_dtype(dtype: Any) -> int: ...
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
default_custom_device_generator = default_cuda_generator
default_xpu_generator = default_cuda_generator
globals = GlobalVarGetterSetterRegistry
is_compiled_with_cinn = _is_compiled_with_xpu
