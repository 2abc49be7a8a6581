# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.sharding import group_sharded_parallel as group_sharded_parallel
from paddle_jax.distributed.sharding import save_group_sharded_model as save_group_sharded_model
def __getattr__(name: str) -> Any: ...
