# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distribution.kl import kl_divergence as kl_divergence
from paddle_jax.distribution.kl import register_kl as register_kl
def __getattr__(name: str) -> Any: ...
