# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle.geometric import reindex_graph as reindex_graph
from paddle.geometric import reindex_heter_graph as reindex_heter_graph
