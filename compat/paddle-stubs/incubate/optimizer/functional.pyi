# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.incubate.optimizer.functional import minimize_bfgs as minimize_bfgs
from paddle_jax.incubate.optimizer.functional import minimize_lbfgs as minimize_lbfgs
def __getattr__(name: str) -> Any: ...
