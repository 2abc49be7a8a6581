# Written by `python -m tests.api.stubs`.
from paddle import bitwise_not as _bitwise_not
from paddle import bitwise_not_ as _bitwise_not_
from paddle import greater_than as _greater_than
from paddle import less_than_ as _less_than_
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle import allclose as allclose
from paddle import bitwise_and as bitwise_and
from paddle import bitwise_and_ as bitwise_and_
from paddle import bitwise_not as bitwise_not
from paddle import bitwise_not_ as bitwise_not_
from paddle import bitwise_or as bitwise_or
from paddle import bitwise_or_ as bitwise_or_
from paddle import bitwise_xor as bitwise_xor
from paddle import bitwise_xor_ as bitwise_xor_
from paddle import broadcast_shape as broadcast_shape
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle import equal as equal
from paddle import equal_ as equal_
from paddle import equal_all as equal_all
from paddle import full as full
from paddle import greater_equal as greater_equal
from paddle import greater_equal_ as greater_equal_
from paddle import greater_than as greater_than
from paddle import greater_than_ as greater_than_
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import is_empty as is_empty
from paddle import is_tensor as is_tensor
from paddle import isclose as isclose
from paddle import less_equal as less_equal
from paddle import less_equal_ as less_equal_
from paddle import less_than as less_than
from paddle import less_than_ as less_than_
from paddle import logical_and as logical_and
from paddle import logical_and_ as logical_and_
from paddle import logical_not as logical_not
from paddle import logical_not_ as logical_not_
from paddle import logical_or as logical_or
from paddle import logical_or_ as logical_or_
from paddle import logical_xor as logical_xor
from paddle import logical_xor_ as logical_xor_
from paddle import not_equal as not_equal
from paddle import not_equal_ as not_equal_
paddle: Any
bitwise_invert = _bitwise_not
bitwise_invert_ = _bitwise_not_
gt = _greater_than
less_ = _less_than_
