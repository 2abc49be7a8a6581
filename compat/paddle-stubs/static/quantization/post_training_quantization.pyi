# Written by `python -m tests.api.stubs`.
from typing import Any
ARMCPUQuantizer: Any
AddQuantDequantForInferencePass: Any
AddQuantDequantPass: Any
AddQuantDequantPassV2: Any
BaseQuantizer: Any
IrGraph: Any
PostTrainingQuantization: Any
PostTrainingQuantizationProgram: Any
QuantWeightPass: Any
QuantizationFreezePass: Any
QuantizationTransformPass: Any
QuantizationTransformPassV2: Any
SUPPORT_QUANTIZATION_OP_DICT: Any
TensorRTQuantizer: Any
WeightQuantization: Any
from paddle.quantization.imperative.ptq_quantizer import cal_kl_threshold as cal_kl_threshold
from paddle.base import core as core
from paddle import static as static
tqdm: Any
from paddle.utils import unique_name as unique_name
from paddle.static.quantization import utils as utils
