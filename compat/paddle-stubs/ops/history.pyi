# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.tensor import GradNode as GradNode
from paddle_jax.ops.history import HookHandle as HookHandle
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax._core.registry import add_method as add_method
from paddle_jax.ops.history import apply as apply
from paddle_jax.ops.history import apply_ as apply_
from paddle_jax._core.convert import as_tensor as as_tensor
from paddle_jax.ops.history import backward as backward
from paddle_jax.ops.history import clear_gradient as clear_gradient
from paddle_jax.ops.history import detach_ as detach_
from paddle_jax.ops.history import gradient as gradient
from paddle_jax._core.registry import method as method
from paddle_jax.ops.history import refuse_dump as refuse_dump
from paddle_jax.ops.history import register_hook as register_hook
from paddle_jax.ops.history import requires_grad_ as requires_grad_
from paddle_jax.ops.history import retain_grads as retain_grads
from paddle_jax._core.tape import _ThreadState as __ThreadState
state: __ThreadState
from paddle_jax._core.tensor import wrap as wrap
zeros: Any
def __getattr__(name: str) -> Any: ...
