# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle import _C_ops as _C_ops
_create_tensor: Any
_dygraph_tracer: Any
from paddle.framework import dygraph_only as dygraph_only
paddle: Any
from paddle.nn.utils import parameters_to_vector as parameters_to_vector
from paddle.nn.utils import vector_to_parameters as vector_to_parameters
in_dygraph_mode = in_dynamic_mode
