# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.quantization import ImperativeQuantAware as ImperativeQuantAware
IrGraph: Any
QuantWeightPass: Any
ReplaceFakeQuantDequantPass: Any
_get_input_name_index: Any
_get_op_input_var_names: Any
_get_output_name_index: Any
from paddle.base import core as core
from paddle.quantization.imperative import fuse_utils as fuse_utils
paddle: Any
from paddle.nn.quant import quant_layers as quant_layers
