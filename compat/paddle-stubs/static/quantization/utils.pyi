# Written by `python -m tests.api.stubs`.
from numpy.typing import NDArray
from typing import Any
from typing import overload
SUPPORT_QUANTIZATION_OP_DICT: Any
_channelwise_quant_axis1_ops: Any
_get_input_name_index: Any
_get_op_input_var_names: Any
_get_op_output_var_names: Any
_get_output_name_index: Any
bias_correction_w: Any
def load_variable_data(scope: Any, var_name: str) -> NDArray[Any]: "A persistable's value, with at least one axis."
quant_tensor: Any
def set_variable_data(scope: Any, place: Any, var_name: str, np_value: Any) -> None: ...
stable_sigmoid: Any
tqdm: Any
