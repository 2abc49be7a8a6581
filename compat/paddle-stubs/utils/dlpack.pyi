# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.ops.dlpack import DLDeviceType as DLDeviceType
from paddle_jax.ops.dlpack import from_dlpack as from_dlpack
from paddle_jax.ops.dlpack import to_dlpack as to_dlpack
def __getattr__(name: str) -> Any: ...
