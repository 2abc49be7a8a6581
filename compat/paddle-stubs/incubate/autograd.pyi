# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.incubate.autograd import Hessian as Hessian
from paddle_jax.incubate.autograd import Jacobian as Jacobian
from paddle_jax.incubate.autograd import disable_prim as disable_prim
from paddle_jax.incubate.autograd import enable_prim as enable_prim
from paddle_jax.incubate.autograd import forward_grad as forward_grad
from paddle_jax.incubate.autograd import grad as grad
from paddle_jax.incubate.autograd import jvp as jvp
from paddle_jax.incubate.autograd import prim_enabled as prim_enabled
from paddle_jax.incubate.autograd import vjp as vjp
def __getattr__(name: str) -> Any: ...
