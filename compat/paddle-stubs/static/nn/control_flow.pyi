# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Print as Print
from paddle.static import Program as Program
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.utils import assert_same_structure as assert_same_structure
from paddle.static.nn import case as case
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.static.nn import cond as cond
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.base import core as core
from paddle.utils import flatten as flatten
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.utils import is_sequence as is_sequence
from paddle.utils import map_structure as map_structure
from paddle.utils import pack_sequence_as as pack_sequence_as
paddle: Any
from paddle.base.framework import static_only as static_only
from paddle.static.nn import switch_case as switch_case
from paddle.framework import use_pir_api as use_pir_api
from paddle.static.nn import while_loop as while_loop
in_dygraph_mode = in_dynamic_mode
