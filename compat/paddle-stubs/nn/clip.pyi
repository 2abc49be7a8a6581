# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle import autograd
from paddle import distributed
from paddle import dtype
from paddle.nn import ClipGradByGlobalNorm as _ClipGradByGlobalNorm
from paddle.nn import ClipGradByNorm as _ClipGradByNorm
from paddle.nn import ClipGradByValue as _ClipGradByValue
from typing import Any
from typing import overload
class ClipGradBase:
    'Maps (parameter, gradient) pairs to clipped ones. A subclass defines `_dygraph_clip`.'
    def __call__(self, params_grads: Sequence[Sequence[Tensor]]) -> list[tuple[Tensor, Tensor]]: ...
    _dygraph_clip: Any
from paddle.nn import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle.nn import ClipGradByNorm as ClipGradByNorm
from paddle.nn import ClipGradByValue as ClipGradByValue
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_squared_l2_norm: Any
def check_type(input: Any, input_name: str, expected_type: Any, op_name: str, extra_message: str = '') -> None: 'As in Paddle, these checks apply only in static mode.'
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.base import framework as framework
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
def merge_selected_rows(x: Tensor, name: str | None = None) -> Tensor: 'A copy: every gradient is dense here, so its rows are merged already.'
paddle: Any
from paddle.base import unique_name as unique_name
DataType = dtype
GradientClipBase = ClipGradBase
GradientClipByGlobalNorm = _ClipGradByGlobalNorm
GradientClipByNorm = _ClipGradByNorm
GradientClipByValue = _ClipGradByValue
dist = distributed
get_tensor_from_selected_rows = merge_selected_rows
imperative_base = autograd
