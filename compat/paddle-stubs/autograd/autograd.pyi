# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import framework as framework
from paddle.autograd import hessian as hessian
from paddle.autograd import jacobian as jacobian
paddle: Any
