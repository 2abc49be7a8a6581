# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import functional as functional
from paddle_jax.incubate.optimizer._gradient_merge import GradientMergeOptimizer as GradientMergeOptimizer
from paddle_jax.optimizer._lbfgs import LBFGS as LBFGS
from paddle_jax.incubate.optimizer._averaging import LookAhead as LookAhead
from paddle_jax.incubate.optimizer._averaging import ModelAverage as ModelAverage
def __getattr__(name: str) -> Any: ...
