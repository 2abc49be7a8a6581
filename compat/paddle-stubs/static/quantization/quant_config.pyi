# Written by `python -m tests.api.stubs`.
from typing import Any
ARMCPUQuantizer: Any
BaseQuantizer: Any
SUPPORT_ACT_QUANTIZATION_OP_DICT: Any
SUPPORT_QUANTIZATION_OP_DICT: Any
SUPPORT_WEIGHT_QUANTIZATION_OP_DICT: Any
TensorRTQuantizer: Any
