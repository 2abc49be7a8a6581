# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.static import Variable as _Variable
from typing import Any
from paddle.framework import Block as Block
from paddle.static import Variable as Variable
from paddle.utils import assert_same_structure as assert_same_structure
from paddle.nn.quant.quantized_linear import check_dtype as check_dtype
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.utils import convert_to_list as convert_to_list
from paddle.utils import flatten as flatten
from paddle.utils import is_sequence as is_sequence
from paddle.utils import map_structure as map_structure
from paddle.utils import pack_sequence_as as pack_sequence_as
paddle: Any
Value = _Variable
in_dygraph_mode = in_dynamic_mode
