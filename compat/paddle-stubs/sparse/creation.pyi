# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.base import core as core
from paddle.framework import dygraph_only as dygraph_only
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import max as max
paddle: Any
from paddle.sparse import sparse_coo_tensor as sparse_coo_tensor
from paddle.sparse import sparse_csr_tensor as sparse_csr_tensor
from paddle import to_tensor as to_tensor
