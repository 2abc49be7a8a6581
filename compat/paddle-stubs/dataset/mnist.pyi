# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.dataset.mnist import test as test
from paddle_jax.dataset.mnist import train as train
def __getattr__(name: str) -> Any: ...
