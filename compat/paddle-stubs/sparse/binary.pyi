# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.sparse import add as add
from paddle.base import core as core
from paddle.sparse import divide as divide
from paddle.framework import dygraph_only as dygraph_only
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.sparse import is_same_shape as is_same_shape
from paddle.sparse import mask_as as mask_as
from paddle.sparse import masked_matmul as masked_matmul
from paddle.sparse import matmul as matmul
from paddle.sparse import multiply as multiply
from paddle.sparse import mv as mv
from paddle.sparse import subtract as subtract
in_dygraph_mode = in_dynamic_mode
