# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.checkpoint._errors import CheckpointError as CheckpointError
from paddle_jax.checkpoint._saving import async_save as async_save
from paddle_jax.checkpoint._saving import clear_async_save_task_queue as clear_async_save_task_queue
from paddle_jax.checkpoint._loading import load as load
from paddle_jax.checkpoint._saving import save as save
from paddle_jax.checkpoint._loading import unpickle as unpickle
def __getattr__(name: str) -> Any: ...
