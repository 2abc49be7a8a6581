# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.clip import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle_jax.nn.clip import ClipGradByNorm as ClipGradByNorm
from paddle_jax.nn.clip import ClipGradByValue as ClipGradByValue
def __getattr__(name: str) -> Any: ...
