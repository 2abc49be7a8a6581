# Written by `python -m tests.api.stubs`.
from typing import Any
AddQuantDequantForInferencePass: Any
AddQuantDequantPass: Any
AddQuantDequantPassV2: Any
ConvertToInt8Pass: Any
IrGraph: Any
OutScaleForInferencePass: Any
OutScaleForTrainingPass: Any
PostTrainingQuantizationProgram: Any
QuantWeightPass: Any
QuantizationFreezePass: Any
QuantizationTransformPass: Any
QuantizationTransformPassV2: Any
convert: Any
from paddle.base import core as core
paddle: Any
quant_aware: Any
from paddle.static.quantization import quant_config as quant_config
