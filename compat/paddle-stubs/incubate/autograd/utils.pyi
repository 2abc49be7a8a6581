# Written by `python -m tests.api.stubs`.
from paddle.framework import dtype
from typing import Any
from paddle.incubate.autograd import disable_prim as disable_prim
from paddle.incubate.autograd import enable_prim as enable_prim
from paddle.base import framework as framework
paddle: Any
from paddle.incubate.autograd import prim_enabled as prim_enabled
dtypes = dtype
