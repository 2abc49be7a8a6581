# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static.amp import AutoMixedPrecisionListsBF16 as AutoMixedPrecisionListsBF16
BF16_WHITE_LIST: Any
from paddle.base import core as core
