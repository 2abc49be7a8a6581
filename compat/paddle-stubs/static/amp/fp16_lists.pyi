# Written by `python -m tests.api.stubs`.
from paddle.static.amp import AutoMixedPrecisionLists as _AutoMixedPrecisionLists
from typing import Any
from paddle.static.amp import AutoMixedPrecisionLists as AutoMixedPrecisionLists
EXTRA_BLACK_LIST: Any
FP16_BLACK_LIST: Any
FP16_WHITE_LIST: Any
from paddle.base import core as core
paddle: Any
CustomOpLists = _AutoMixedPrecisionLists
