# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distribution.constraint import Constraint as Constraint
from paddle_jax.distribution.constraint import Positive as Positive
from paddle_jax.distribution.constraint import Range as Range
from paddle_jax.distribution.constraint import Real as Real
from paddle_jax.distribution.constraint import Simplex as Simplex
from paddle_jax.distribution.constraint import Positive as _Positive
positive: _Positive
from paddle_jax.distribution.constraint import Real as _Real
real: _Real
from paddle_jax.distribution.constraint import Simplex as _Simplex
simplex: _Simplex
def __getattr__(name: str) -> Any: ...
