# Written by `python -m tests.api.stubs`.
from paddle import dtype
from paddle.base.dygraph import base
from paddle.nn.clip import ClipGradBase
from paddle.static import Variable as _Variable
from typing import Any
from paddle.optimizer import AdamW as AdamW
from paddle.optimizer.lr import LRScheduler as LRScheduler
from paddle.optimizer import Optimizer as Optimizer
from paddle.nn import Parameter as Parameter
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle.distributed.checkpoint import create_sharded_weight_with_new_local as create_sharded_weight_with_new_local
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle import pir as pir
DataType = dtype
GradientClipBase = ClipGradBase
Value = _Variable
imperative_base = base
