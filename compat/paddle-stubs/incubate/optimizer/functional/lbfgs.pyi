# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.incubate.optimizer.functional import minimize_lbfgs as minimize_lbfgs
paddle: Any
