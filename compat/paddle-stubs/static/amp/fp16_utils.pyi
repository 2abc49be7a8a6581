# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static.amp import AutoMixedPrecisionLists as AutoMixedPrecisionLists
from paddle.static.amp import cast_model_to_fp16 as cast_model_to_fp16
from paddle.static.amp import cast_parameters_to_fp16 as cast_parameters_to_fp16
from paddle.base import core as core
from paddle.static.amp import fp16_guard as fp16_guard
from paddle.base import framework as framework
from paddle.static import global_scope as global_scope
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
