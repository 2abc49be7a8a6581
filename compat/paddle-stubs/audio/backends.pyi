# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.audio.backends import get_current_backend as get_current_backend
from paddle_jax.audio.backends import info as info
from paddle_jax.audio.backends import list_available_backends as list_available_backends
from paddle_jax.audio.backends import load as load
from paddle_jax.audio.backends import save as save
from paddle_jax.audio.backends import set_backend as set_backend
def __getattr__(name: str) -> Any: ...
