# Written by `python -m tests.api.stubs`.
from typing import Any
from . import cal_kl_threshold as cal_kl_threshold
from . import post_training_quantization as post_training_quantization
from . import quant2_int8_onednn_pass as quant2_int8_onednn_pass
from . import quant_config as quant_config
from . import quant_int8_onednn_pass as quant_int8_onednn_pass
from . import quanter as quanter
from . import quantization_pass as quantization_pass
from . import utils as utils
AddQuantDequantForInferencePass: Any
AddQuantDequantPass: Any
AddQuantDequantPassV2: Any
ConvertToInt8Pass: Any
OutScaleForInferencePass: Any
OutScaleForTrainingPass: Any
PostTrainingQuantization: Any
PostTrainingQuantizationProgram: Any
Quant2Int8MkldnnPass: Any
Quant2Int8OnednnPass: Any
QuantInt8MkldnnPass: Any
QuantInt8OnednnPass: Any
QuantWeightPass: Any
QuantizationFreezePass: Any
QuantizationTransformPass: Any
QuantizationTransformPassV2: Any
ReplaceFakeQuantDequantPass: Any
TransformForMobilePass: Any
WeightQuantization: Any
convert: Any
quant_aware: Any
