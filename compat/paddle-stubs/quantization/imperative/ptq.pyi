# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.quantization import ImperativePTQ as ImperativePTQ
_get_input_name_index: Any
_get_op_input_var_names: Any
_get_op_output_var_names: Any
_get_output_name_index: Any
from paddle.quantization.imperative import fuse_utils as fuse_utils
paddle: Any
from paddle.quantization.imperative import ptq_config as ptq_config
from paddle.quantization.imperative import ptq_quantizer as ptq_quantizer
from paddle.nn.quant import quant_layers as quant_layers
