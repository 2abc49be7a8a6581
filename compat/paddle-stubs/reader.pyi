# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.reader import batch as batch
from paddle_jax.reader import cache as cache
from paddle_jax.reader import chain as chain
from paddle_jax.reader import firstn as firstn
from paddle_jax.reader import map_readers as map_readers
from paddle_jax.reader import shuffle as shuffle
def __getattr__(name: str) -> Any: ...
