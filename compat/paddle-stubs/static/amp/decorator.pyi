# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static.amp import AutoMixedPrecisionLists as AutoMixedPrecisionLists
from paddle.static.amp import OptimizerWithMixedPrecision as OptimizerWithMixedPrecision
from paddle.static.amp import cast_model_to_fp16 as cast_model_to_fp16
from paddle.static.amp import cast_parameters_to_fp16 as cast_parameters_to_fp16
from paddle.base import core as core
from paddle.static.amp import decorate as decorate
from paddle.static import default_main_program as default_main_program
from paddle.static import default_startup_program as default_startup_program
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.base import unique_name as unique_name
