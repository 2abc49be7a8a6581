# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle._unnamed import Done
from paddle.nn import Parameter
from typing import Any
from typing import overload
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
def async_offload(src_tensor: Tensor, async_load: Any) -> tuple[Tensor, Done]: ...
from paddle.optimizer.fusion_utils import async_offload_with_offset as async_offload_with_offset
def async_reload(src_tensor: Tensor, async_load: Any) -> tuple[Tensor, Done]: ...
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.optimizer.fusion_utils import create_async_load as create_async_load
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
EagerParamBase = Parameter
