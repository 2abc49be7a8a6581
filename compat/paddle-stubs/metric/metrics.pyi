# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.metric import Accuracy as Accuracy
from paddle.metric import Auc as Auc
from paddle.fft import LayerHelper as LayerHelper
from paddle.metric import Metric as Metric
from paddle.metric import Precision as Precision
from paddle.metric import Recall as Recall
from paddle import _C_ops as _C_ops
_create_tensor: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.metric import accuracy as accuracy
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
