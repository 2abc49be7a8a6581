"""`paddle.static.quantization`: passes over Paddle's own IR, which does not exist here, and their helpers."""

from typing import Any

import numpy as np

from paddle_jax._unsupported import unsupported

_PASSES = """
    AddQuantDequantForInferencePass AddQuantDequantPass AddQuantDequantPassV2 ARMCPUQuantizer BaseQuantizer
    ConvertToInt8Pass OutScaleForInferencePass OutScaleForTrainingPass PostTrainingQuantization
    PostTrainingQuantizationProgram Quant2Int8MkldnnPass Quant2Int8OnednnPass QuantInt8MkldnnPass
    QuantizationFreezePass QuantizationTransformPass QuantizationTransformPassV2 QuantWeightPass
    ReplaceFakeQuantDequantPass TensorRTQuantizer TransformForMobilePass WeightQuantization _get_input_name_index
    _get_op_input_var_names _get_op_output_var_names _get_output_name_index bias_correction_w convert quant_aware
    quant_tensor QuantInt8OnednnPass stable_sigmoid tqdm
""".split()  # noqa: SIM905
_REMEDY = "Quantize the Layer with paddle.quantization.PTQ or QAT, and then call paddle.jit.save."
globals().update({name: unsupported(f"paddle.static.quantization.{name}", _REMEDY) for name in _PASSES})

# No pass supports any op.
SUPPORT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
SUPPORT_ACT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
SUPPORT_WEIGHT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
_channelwise_quant_axis1_ops = ["conv2d_transpose", "mul", "matmul", "matmul_v2"]


def load_variable_data(scope: Any, var_name: str) -> np.ndarray:
    """A persistable's value, with at least one axis."""
    found = scope.find_var(var_name)
    if found is None:
        raise AssertionError(f"The scope has no variable {var_name}.")
    return np.array(found.get_tensor(), ndmin=1)


def set_variable_data(scope: Any, place: Any, var_name: str, np_value: np.ndarray) -> None:
    if (found := scope.find_var(var_name)) is not None:
        found.get_tensor().set(np_value, place)
