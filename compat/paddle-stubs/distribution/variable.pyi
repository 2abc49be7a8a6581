# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distribution.variable import Independent as Independent
from paddle_jax.distribution.variable import Positive as Positive
from paddle_jax.distribution.variable import Real as Real
from paddle_jax.distribution.variable import Stack as Stack
from paddle_jax.distribution.variable import Variable as Variable
from paddle_jax.distribution.variable import Positive as _Positive
positive: _Positive
from paddle_jax.distribution.variable import Real as _Real
real: _Real
def __getattr__(name: str) -> Any: ...
