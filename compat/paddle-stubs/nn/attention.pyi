# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.attention import SDPBackend as SDPBackend
def sdpa_kernel(backends: Any, set_priority: bool = False) -> Any: 'Allow only these kernels inside a `with` block. No result depends on it.'
def __getattr__(name: str) -> Any: ...
