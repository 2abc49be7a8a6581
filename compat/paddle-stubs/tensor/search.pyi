# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.common_ops_import import VarDesc as VarDesc
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_restrict_nonzero: Any
from paddle import argmax as argmax
from paddle import argmin as argmin
from paddle import argsort as argsort
from paddle import argwhere as argwhere
from paddle import assign as assign
from paddle import bucketize as bucketize
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import index_sample as index_sample
from paddle import index_select as index_select
from paddle import kthvalue as kthvalue
from paddle import masked_select as masked_select
from paddle import mode as mode
from paddle import msort as msort
from paddle import nonzero as nonzero
paddle: Any
from paddle import searchsorted as searchsorted
from paddle import sort as sort
from paddle.tensor import top_p_sampling as top_p_sampling
from paddle import topk as topk
from paddle import where as where
from paddle import where_ as where_
