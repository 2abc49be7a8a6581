# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet.base.topology import CommunicateTopology as CommunicateTopology
from paddle_jax.distributed.fleet.base.topology import HybridCommunicateGroup as HybridCommunicateGroup
from paddle_jax.distributed._groups import ParallelMode as ParallelMode
def __getattr__(name: str) -> Any: ...
