# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.sparse.nn import BatchNorm as BatchNorm
from paddle.fft import LayerHelper as LayerHelper
from paddle.sparse.nn import SyncBatchNorm as SyncBatchNorm
_BatchNormBase: Any
from paddle import _C_ops as _C_ops
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import no_grad as no_grad
paddle: Any
