# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.hapi.callbacks import Callback as Callback
from paddle_jax.hapi.callbacks import EarlyStopping as EarlyStopping
from paddle_jax.hapi.callbacks import LRScheduler as LRScheduler
from paddle_jax.hapi.callbacks import ModelCheckpoint as ModelCheckpoint
from paddle_jax.hapi.callbacks import ProgBarLogger as ProgBarLogger
from paddle_jax.hapi.callbacks import ReduceLROnPlateau as ReduceLROnPlateau
def __getattr__(name: str) -> Any: ...
