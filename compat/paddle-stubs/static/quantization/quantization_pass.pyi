# Written by `python -m tests.api.stubs`.
from typing import Any
AddQuantDequantForInferencePass: Any
AddQuantDequantPass: Any
AddQuantDequantPassV2: Any
ConvertToInt8Pass: Any
IrGraph: Any
OutScaleForInferencePass: Any
OutScaleForTrainingPass: Any
from paddle.static import Program as Program
QuantWeightPass: Any
QuantizationFreezePass: Any
QuantizationTransformPass: Any
QuantizationTransformPassV2: Any
ReplaceFakeQuantDequantPass: Any
SUPPORT_ACT_QUANTIZATION_OP_DICT: Any
SUPPORT_QUANTIZATION_OP_DICT: Any
SUPPORT_WEIGHT_QUANTIZATION_OP_DICT: Any
TransformForMobilePass: Any
from paddle.base import core as core
from paddle.static import data as data
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.static import scope_guard as scope_guard
tqdm: Any
from paddle.utils import unique_name as unique_name
from paddle.static.quantization import utils as utils
