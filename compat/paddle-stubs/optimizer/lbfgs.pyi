# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.optimizer import LBFGS as LBFGS
from paddle.optimizer import Optimizer as Optimizer
from paddle.base import framework as framework
paddle: Any
