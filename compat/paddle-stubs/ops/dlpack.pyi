# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.ops.dlpack import from_dlpack as from_dlpack
from paddle_jax.ops.dlpack import to_dlpack as to_dlpack
def __getattr__(name: str) -> Any: ...
