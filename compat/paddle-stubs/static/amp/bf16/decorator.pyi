# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static.amp import AutoMixedPrecisionListsBF16 as AutoMixedPrecisionListsBF16
from paddle.base import core as core
from paddle.static.amp import decorate_bf16 as decorate_bf16
from paddle.static import default_main_program as default_main_program
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.base import unique_name as unique_name
