# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import Variable as Variable
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.common_ops_import import convert_dtype as convert_dtype
paddle: Any
