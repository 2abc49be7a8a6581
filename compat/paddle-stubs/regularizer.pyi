# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.regularizer import L1Decay as L1Decay
from paddle_jax.regularizer import L2Decay as L2Decay
def __getattr__(name: str) -> Any: ...
