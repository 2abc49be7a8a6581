# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import ir_backward as ir_backward
from paddle_jax.autograd._py_layer import PyLayer as _Function
Function = _Function
from paddle_jax.autograd._py_layer import PyLayer as PyLayer
from paddle_jax.autograd._py_layer import PyLayerContext as PyLayerContext
from paddle_jax.autograd._gradients import backward as backward
from paddle_jax._core.runtime.grad_mode import enable_grad as enable_grad
from paddle_jax.autograd._gradients import grad as grad
from paddle_jax.autograd._jacobian import hessian as hessian
from paddle_jax._core.runtime.grad_mode import is_grad_enabled as is_grad_enabled
from paddle_jax.autograd._jacobian import jacobian as jacobian
from paddle_jax._core.runtime.grad_mode import no_grad as no_grad
from paddle_jax.autograd._saved_tensors import saved_tensors_hooks as saved_tensors_hooks
from paddle_jax._core.runtime.grad_mode import set_grad_enabled as set_grad_enabled
def __getattr__(name: str) -> Any: ...
