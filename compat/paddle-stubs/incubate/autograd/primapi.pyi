# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import backward as backward
from paddle.base import core as core
from paddle.incubate.autograd import forward_grad as forward_grad
from paddle.base import framework as framework
from paddle.incubate.autograd import grad as grad
paddle: Any
from paddle.incubate.autograd import utils as utils
