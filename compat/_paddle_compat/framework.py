"""Private helpers of `paddle.base.framework` and its neighbours."""

from typing import Any

from paddle_jax import Tensor, dtype
from paddle_jax._core import dtypes
from paddle_jax._core.place import current_place
from paddle_jax.framework import in_dynamic_mode
from paddle_jax.nn import ParamAttr
from paddle_jax.nn._parameter import Parameter

Variable = Tensor
EagerParamBase = Parameter
in_dygraph_mode = in_dynamic_mode
_current_expected_place = _current_expected_place_ = current_place


def in_pir_mode() -> bool:
    return not in_dynamic_mode()


def in_dynamic_or_pir_mode() -> bool:
    """Always: there is no older kind of Program here."""
    return True


use_pir_api = in_dynamic_or_pir_mode


def convert_dtype(dtype: Any) -> str:
    """The name of a dtype; bfloat16 is "uint16", as in Paddle."""
    name = dtypes.as_numpy(dtype).name
    return "uint16" if name == "bfloat16" else name


def convert_np_dtype_to_dtype_(np_dtype: Any) -> dtype:
    return dtypes.PUBLIC[dtypes.as_numpy(np_dtype)]
