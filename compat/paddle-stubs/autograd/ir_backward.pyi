# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.autograd.ir_backward import calc_gradient as calc_gradient
from paddle_jax.autograd.ir_backward import grad as grad
def __getattr__(name: str) -> Any: ...
