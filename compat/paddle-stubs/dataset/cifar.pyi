# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.dataset.cifar import test10 as test10
from paddle_jax.dataset.cifar import test100 as test100
from paddle_jax.dataset.cifar import train10 as train10
from paddle_jax.dataset.cifar import train100 as train100
def __getattr__(name: str) -> Any: ...
