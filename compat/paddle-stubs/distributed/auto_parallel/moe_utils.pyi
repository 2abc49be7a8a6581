# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.autograd import PyLayer as PyLayer
from paddle import Tensor as Tensor
_cal_local_shape: Any
paddle: Any
from paddle.distributed.auto_parallel import split_mesh as split_mesh
dist = distributed
