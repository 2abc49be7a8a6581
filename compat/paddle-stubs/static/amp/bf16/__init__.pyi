# Written by `python -m tests.api.stubs`.
from paddle.static.amp import fp16_guard
from . import amp_lists as amp_lists
from . import amp_utils as amp_utils
from . import decorator as decorator
from paddle.static.amp import AutoMixedPrecisionListsBF16 as AutoMixedPrecisionListsBF16
from paddle.static.amp import decorate_bf16 as decorate_bf16
bf16_guard = fp16_guard
