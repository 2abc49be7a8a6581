# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.place import Place as Place
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax.ops.memory import TensorMemory as TensorMemory
from paddle_jax._core.value import Unallocated as Unallocated
from paddle_jax._core.registry import add_method as add_method
from paddle_jax._core.place import as_place as as_place
from paddle_jax._core.convert import as_tensor as as_tensor
from paddle_jax.ops.memory import data_ptr as data_ptr
from paddle_jax._core.grad_mode import _GradMode as _grad_mode
grad_mode = _grad_mode
from paddle_jax._core.registry import method as method
from paddle_jax.ops.memory import point_at as point_at
from paddle_jax._core.tensor import share as share
from paddle_jax.ops.construction import to as to
from paddle_jax._core.tensor import wrap as wrap
def __getattr__(name: str) -> Any: ...
