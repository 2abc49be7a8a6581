# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import callbacks as callbacks
from paddle_jax.hapi._model import Model as Model
from paddle_jax.hapi._flops import flops as flops
from paddle_jax.hapi._summary import summary as summary
def __getattr__(name: str) -> Any: ...
