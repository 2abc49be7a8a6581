# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.nn import Parameter
from typing import Any
from paddle.static import Program as Program
from paddle.static import Variable as Variable
_create_tensor: Any
_current_expected_place: Any
_current_expected_place_: Any
_dygraph_tracer: Any
_parse_every_object: Any
_to_LodTensor: Any
_transformed_from_lodtensor: Any
_transformed_from_varbase: Any
from paddle import async_save as async_save
from paddle import base as base
from paddle import clear_async_save_task_queue as clear_async_save_task_queue
from paddle.base import core as core
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import load as load
paddle: Any
from paddle import save as save
EagerParamBase = Parameter
in_dygraph_mode = in_dynamic_mode
