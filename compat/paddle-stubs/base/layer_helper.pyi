# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import ParamAttr as ParamAttr
from paddle.nn import Parameter as Parameter
_append_activation_in_dygraph: Any
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.base import unique_name as unique_name
in_dygraph_mode = in_dynamic_mode
