# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import Layer as Layer
from paddle.fft import LayerHelper as LayerHelper
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed import ReduceOp as ReduceOp
from paddle import _C_ops as _C_ops
_c_concat: Any
_c_identity: Any
_c_lookup_table: Any
_c_softmax_with_cross_entropy: Any
_c_split: Any
_create_tensor: Any
_get_reduce_op: Any
from paddle import _legacy_C_ops as _legacy_C_ops
_mp_allreduce: Any
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.distributed import collective as collective
from paddle.nn.utils import dygraph_utils as dygraph_utils
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.distributed import split as split
from paddle.jit.layer import unified as unified
