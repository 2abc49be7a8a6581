# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.incubate.autograd import Hessian as Hessian
from paddle.incubate.autograd import Jacobian as Jacobian
from paddle.base import framework as framework
from paddle.incubate.autograd import jvp as jvp
paddle: Any
from paddle.incubate.autograd import primapi as primapi
from paddle.incubate.autograd import utils as utils
from paddle.incubate.autograd import vjp as vjp
